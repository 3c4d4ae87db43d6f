import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, checkPath, deriveChecked, describe, isIndex } from "@seedpath/core/internal";
import { findProvider, type ProviderRef } from "./providers.js";
import { fitSeed, UNKNOWN_RANGE } from "./range.js";

/** The options of `requestSeed`. Turn, sample and attempt count from 0. */
export interface RequestSeedOptions {
  /** The turn of a conversation: how many replies the model has already given in it. */
  turn?: number | undefined;
  /** The index of this reply among several replies to the same prompt. */
  sample?: number | undefined;
  /** The number of earlier tries that gave an unusable answer. Do not count retries after a network or server error. */
  attempt?: number | undefined;
  /** Fit the seed to this endpoint's range, in place of 0 to 2^31 - 1. */
  provider?: ProviderRef | undefined;
  /** False gives the same seed in every repetition. */
  perRepetition?: boolean | undefined;
}

const STEPS = ["turn", "sample", "attempt"] as const;
const OPTIONS = [...STEPS, "provider", "perRepetition"];

export function checkIndex(value: unknown, name: string): number {
  if (isIndex(value)) return value;
  throw new SeedingError("invalid-options", `The ${name} is ${describe(value)}. Pass an integer from 0 up.`);
}

export function requestPath(name: string, options: RequestSeedOptions): string {
  let path = checkPath(name);
  for (const step of STEPS) {
    const number = options[step];
    if (number !== undefined && checkIndex(number, step) !== 0) path += `/${step}/${number}`;
  }
  return path;
}

/**
 * The seed of one request, derived from `name/turn/T/sample/S/attempt/A`. A part whose number is 0 is left out of that
 * path. The result is `undefined` when seeding is disabled.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * requestSeed(run, "agent"); // => 1353160734
 * requestSeed(run, "agent", { turn: 2 }) === run.deriveSeed("agent/turn/2"); // => true
 * ```
 * @throws A `SeedingError` when the generator has no task or repetition, or a turn, sample or attempt is not an
 * integer from 0.
 */
export function requestSeed<G extends SeedGenerator>(
  generator: G,
  name: string,
  options: RequestSeedOptions = {},
): ReturnType<G["deriveSeed"]> {
  if (typeof generator?.deriveSeed !== "function") {
    throw new SeedingError("invalid-options", `requestSeed takes a generator first, not ${describe(generator)}.`);
  }
  checkOptions(options, OPTIONS, "requestSeed");
  const { provider, perRepetition = true } = options;
  const range = provider === undefined ? UNKNOWN_RANGE : findProvider(provider);
  const path = requestPath(name, options);
  const seed = deriveChecked(generator, path, { perRepetition });
  return (seed === undefined ? seed : fitSeed(seed, range)) as ReturnType<G["deriveSeed"]>;
}
