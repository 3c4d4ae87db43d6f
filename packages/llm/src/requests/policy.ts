// What `applySeed`, `seedParams`, `seededFetch` and the middleware all decide before they see a request.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";
import { findSeedProblem, notAnInteger } from "./range.js";
import { type SeedWarning, type Warn, warnOnConsole } from "./warnings.js";

/** The options of every function that puts a seed in a request. */
export interface SeedOptions {
  /**
   * What to do when there is a seed but the endpoint takes none: throw, warn, or silently leave it out. The default is
   * `"error"`.
   */
  onUnsupported?: "error" | "warn" | "omit" | undefined;
  /** Gets every warning. The default shows each distinct one once, with `console.warn`. */
  onWarning?: ((warning: SeedWarning) => void) | undefined;
}

export interface Policy {
  provider: Provider;
  seed: number | undefined;
  onUnsupported: "error" | "warn" | "omit";
  warn: Warn;
  /** Whether the seed takes the place of one that is already in the request. */
  replacesOwnSeed?: boolean;
}

export const SEED_OPTIONS: readonly string[] = ["onUnsupported", "onWarning"];

export function checkCallback(value: unknown, name: string): void {
  if (value === undefined || typeof value === "function") return;
  throw new SeedingError("invalid-options", `The option ${name} is ${describe(value)}. Pass a function.`);
}

export function checkChoice<T extends string>(value: unknown, choices: readonly T[], what: string): T {
  if (choices.includes(value as T)) return value as T;
  throw new SeedingError("invalid-options", `${what} is ${describe(value)}. Choose one of ${choices.join(", ")}.`);
}

/** Null counts as no seed, as it does for a global seed. */
export function checkSeedType(seed: unknown): number | undefined {
  if (seed === undefined || seed === null) return undefined;
  if (Number.isSafeInteger(seed)) return seed as number;
  throw notAnInteger(seed, "The seed");
}

export function unsupported(endpoint: string): SeedingError {
  const fix =
    'Choose an endpoint that takes a seed, replay it from recordings, or pass { onUnsupported: "warn" } or "omit".';
  return new SeedingError("seed-unsupported", `${endpoint} takes no seed, so its replies would not repeat. ${fix}`);
}

export function warnOfOmission({ onUnsupported, warn }: Policy, endpoint: string): void {
  if (onUnsupported === "warn") warn({ code: "seed-omitted", message: `${endpoint} takes no seed, so none is sent.` });
}

export function checkSupported(policy: Policy): void {
  if (policy.provider.wire_field === null && policy.onUnsupported === "error") throw unsupported(policy.provider.id);
}

/** Refuses a seed that no request to this endpoint could carry. */
export function checkPolicy(provider: Provider, given: unknown, options: SeedOptions): Policy {
  const { onUnsupported = "error", onWarning } = options;
  checkChoice(onUnsupported, ["error", "warn", "omit"], "The option onUnsupported");
  checkCallback(onWarning, "onWarning");
  const policy = { provider, seed: checkSeedType(given), onUnsupported, warn: onWarning ?? warnOnConsole };
  if (policy.seed === undefined) return policy;
  checkSupported(policy);
  if (provider.wire_field === null) return policy;
  const problem = findSeedProblem(provider, policy.seed, "The seed");
  if (problem) throw problem;
  return policy;
}
