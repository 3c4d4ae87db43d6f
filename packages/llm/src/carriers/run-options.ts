// The options by which `seededFetch` and `seedMiddleware` seed a whole run, and the choice between them and one seed.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkFlag, checkPath, describe } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";
import { checkChoice, checkPolicy, checkSupported, type Policy, type SeedOptions } from "../requests/policy.js";
import { type CallLogHandle, logs } from "./store.js";

/** The options that give every call a seed of its own. */
export interface RunOptions extends SeedOptions {
  /** The generator to derive seeds from. Each call gets `requestSeed(seeds, name, { turn, sample, provider })`. */
  seeds: SeedGenerator;
  /** The component that makes the calls, such as `agents/solver`. */
  name: string;
  /**
   * Where a call's task comes from. The default, `generator`, uses the task of `seeds`. With `content`, the task is the
   * `contentId` of the call's system and user messages.
   */
  taskFrom?: "generator" | "content" | undefined;
  /** False gives a call the same seed in every repetition, as suits a judge. */
  perRepetition?: boolean | undefined;
  /** What to do with a seed that is already in a request. The default, `keep`, sends that seed and warns. */
  onOwnSeed?: "keep" | "replace" | undefined;
  /** A `CallLog`, which gets a line for each call. */
  log?: CallLogHandle | undefined;
  /** You cannot pass `seed` together with `seeds`. */
  seed?: undefined;
}

export const RUN_OPTIONS: readonly string[] = ["seeds", "name", "taskFrom", "perRepetition", "onOwnSeed", "log"];

const invalid = (message: string): SeedingError => new SeedingError("invalid-options", message);

function checkRunOptions(options: RunOptions, owner: string): void {
  const { seeds, seed, name, taskFrom = "generator", perRepetition = true, onOwnSeed = "keep", log } = options;
  if (typeof seeds?.deriveSeed !== "function") {
    throw invalid(`The option seeds is ${describe(seeds)}. Pass a generator, or one seed as the option seed.`);
  }
  if (seed !== undefined) throw invalid(`${owner} takes either seeds or seed, not both.`);
  if (name === undefined) throw invalid(`${owner} needs the option name beside seeds, such as { name: "agent" }.`);
  checkPath(name);
  checkChoice(taskFrom, ["generator", "content"], "The option taskFrom");
  checkChoice(onOwnSeed, ["keep", "replace"], "The option onOwnSeed");
  checkFlag(perRepetition, "perRepetition");
  if (log !== undefined && !logs.has(log)) {
    throw invalid(`The option log is ${describe(log)}. Pass new CallLog("calls.jsonl").`);
  }
}

/**
 * Returns true, after checking the options, if they have `seeds`. It returns false if they have `seed`. One of the two
 * keys is required, so that a forgotten seed is not mistaken for a request to send none.
 */
export function seedsWholeRun(options: object, owner: string): options is RunOptions {
  if ("seeds" in options) {
    checkRunOptions(options as RunOptions, owner);
    return true;
  }
  if (!("seed" in options)) {
    throw invalid(`${owner} needs the option seeds, or the option seed. Pass { seed: undefined } to send none.`);
  }
  const stray = RUN_OPTIONS.find((name) => Reflect.get(options, name) !== undefined);
  if (stray !== undefined) throw invalid(`The option ${stray} needs the option seeds in place of seed.`);
  return false;
}

export const isEnabled = (seeds: SeedGenerator): boolean => (seeds.globalSeed ?? undefined) !== undefined;

/** The policy of a run has no seed yet, since each call gets its own. */
export function runPolicy(provider: Provider, options: RunOptions): Policy {
  const policy = { ...checkPolicy(provider, undefined, options), replacesOwnSeed: options.onOwnSeed === "replace" };
  if (isEnabled(options.seeds)) checkSupported(policy);
  return policy;
}
