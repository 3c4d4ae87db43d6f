import { describe, isRecord } from "@seedpath/core/internal";
import type { Mt19937 } from "@seedpath/random";
import { invalidEnvironment, isPromiseLike, type MaybePromise } from "./calls.js";

/** What your dynamics return from a reset or a step. */
export interface DynamicsResult {
  done: boolean;
  observation?: unknown;
  actionSet?: unknown;
  /** The default is 0. */
  reward?: number | undefined;
  info?: object | undefined;
}

/** The rules of an environment, as in Ecole. Only `resetDynamics` and `stepDynamics` may be asynchronous. */
export interface Dynamics<
  Model = unknown,
  Action = unknown,
  Reset extends MaybePromise<DynamicsResult> = DynamicsResult,
  Step extends MaybePromise<DynamicsResult> = Reset,
  Instance = Model,
> {
  /** Makes the state of one episode. Without it, the instance itself is the model and is not copied. */
  createModel?(instance: Instance): Model;
  /** Draws whatever is random in the episode, before `resetDynamics`. */
  setDynamicsRandomState(model: Model, rng: Mt19937): void;
  resetDynamics(model: Model): Reset;
  stepDynamics(model: Model, action: Action): Step;
}

/** The type of one field of your dynamics' result, or `undefined` if it has no such field. */
export type ResultField<Result, Key extends string> = Result extends unknown
  ? Key extends keyof Result
    ? Result[Key]
    : undefined
  : never;

/**
 * What `reset` and `step` of an `Environment` return. The types of its fields come from the `Result` of your dynamics.
 */
export interface Transition<Result = DynamicsResult, Info = unknown> {
  observation: ResultField<Result, "observation">;
  actionSet: ResultField<Result, "actionSet">;
  reward: number;
  done: boolean;
  info: ([NonNullable<ResultField<Result, "info">>] extends [never]
    ? object
    : NonNullable<ResultField<Result, "info">>) &
    Info;
}

export function readTransition(result: unknown, method: string): Transition {
  if (!isRecord(result) || typeof result.done !== "boolean") {
    const got = isRecord(result) ? `done: ${describe(result.done)}` : describe(result);
    throw invalidEnvironment(`${method} returned ${got}. Return at least { done: true } or { done: false }.`);
  }
  const { observation, actionSet, reward = 0, done, info = {} } = result as unknown as DynamicsResult;
  return { observation, actionSet, reward, done, info };
}

export function checkSynchronous<T>(result: T, method: string): T {
  if (!isPromiseLike(result)) return result;
  throw invalidEnvironment(`${method} returned a promise. Move the asynchronous work into resetDynamics.`);
}
