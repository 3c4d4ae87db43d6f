// JavaScript has no standard Gymnasium API. Its libraries return either tuples, as in Python, or objects with the same
// field names.
import { checkOptions, describe, isRecord } from "@seedpath/core/internal";
import { invalidEnvironment, type MaybePromise } from "./calls.js";
import { type Episodes, misplacedEpisode, type PathOptions } from "./episodes.js";

/** What a Gymnasium-style `reset` returns. */
export type GymReset<Observation = unknown> =
  { observation: Observation; info?: object | undefined } | readonly [observation: Observation, info: object];

/** What a Gymnasium-style `step` returns. */
export type GymStep<Observation = unknown> =
  | { observation: Observation; reward: number; terminated: boolean; truncated?: boolean; info?: object | undefined }
  | readonly [observation: Observation, reward: number, terminated: boolean, truncated: boolean, info: object];

/** Any object with Gymnasium's `reset({ seed })` and `step`. Either may be asynchronous. A seed has up to 53 bits. */
export interface GymLike {
  reset(options: { seed?: number; options?: never }): MaybePromise<GymReset>;
  step(action: never): MaybePromise<GymStep>;
}

/** The type of an environment's actions. */
export type ActionOf<Env extends Pick<GymLike, "step">> = Parameters<Env["step"]>[0];

/** The options of `reset` for an environment that is seeded by path. */
export interface GymResetOptions<Env extends GymLike = GymLike> {
  /** The index of the episode to start, counted from 0. The default is the episode after the previous one. */
  episode?: number | undefined;
  /** Passed on to the environment's own `reset`. */
  options?: NonNullable<Parameters<Env["reset"]>[0]> extends { options?: infer Options } ? Options : never;
}

/**
 * Lets the compiler infer the value of `onOuterSeed`. The second half of the union allows the option when you write the
 * type arguments out.
 */
export type OuterSeedOption<Policy> = { onOuterSeed?: Policy } | Pick<PathOptions, "onOuterSeed">;

/** Adds `seed` to the options of `reset` when `onOuterSeed` is `"ignore"`. That seed is accepted and not used. */
export type OuterSeed<Policy> = "ignore" extends Policy ? { seed?: number | undefined } : unknown;

/** The fields of a reset's or a step's result, whether it came as a tuple or as an object. */
export interface GymFields {
  observation: unknown;
  reward: number;
  terminated: boolean;
  truncated: boolean;
  info: object | undefined;
}

export function checkResetOptions(options: object, episodes: Episodes, name: string): void {
  const hasSeed = isRecord(options) && "seed" in options;
  if (hasSeed) episodes.meetOuterSeed(name);
  checkOptions(options, hasSeed ? ["episode", "options", "seed"] : ["episode", "options"], "reset");
  const { options: passedOn } = options as { options?: unknown };
  if (isRecord(passedOn) && "episode" in passedOn) throw misplacedEpisode("reset({ episode })");
}

function wrongShape(method: string, result: unknown, names: string): Error {
  const got = isRecord(result) ? `{ ${Object.keys(result).slice(0, 8).join(", ")} }` : describe(result);
  return invalidEnvironment(`${method} returned ${got}. Return { ${names} } or [${names}], as in Gymnasium.`);
}

export function readReset(result: unknown): GymFields {
  const fields = Array.isArray(result) && result.length === 2 ? { observation: result[0], info: result[1] } : result;
  if (!isRecord(fields) || !("observation" in fields) || !(fields.info === undefined || isRecord(fields.info))) {
    throw wrongShape("reset", result, "observation, info");
  }
  return { observation: fields.observation, reward: 0, terminated: false, truncated: false, info: fields.info };
}

export function readStep(result: unknown): GymFields {
  const fields =
    Array.isArray(result) && result.length === 5
      ? { observation: result[0], reward: result[1], terminated: result[2], truncated: result[3], info: result[4] }
      : result;
  if (!isRecord(fields) || typeof fields.terminated !== "boolean") {
    throw wrongShape("step", result, "observation, reward, terminated, truncated, info");
  }
  const { observation, reward, terminated, truncated = false, info } = fields as unknown as GymFields;
  return { observation, reward, terminated, truncated, info };
}

export const hasEnded = ({ terminated, truncated }: GymFields): boolean => terminated || truncated;
