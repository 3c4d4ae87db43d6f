// Calls into users' code, which may answer at once or with a promise.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";

/** A value, or a promise of one. */
export type MaybePromise<T> = T | PromiseLike<T>;

/** `Promise<T>` if your function's `Result` is a promise, and otherwise `T`. */
export type AsyncLike<Result, T> = Result extends PromiseLike<unknown> ? Promise<T> : T;

export const isPromiseLike = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

export function invalidEnvironment(message: string): SeedingError {
  return new SeedingError("invalid-environment", message);
}

export function checkMethods(object: unknown, methods: string[], what: string): void {
  const missing = methods.find((name) => typeof (object as Record<string, unknown>)?.[name] !== "function");
  if (!missing) return;
  throw invalidEnvironment(`${what} must have ${methods.join(", ")}; ${describe(object)} has no ${missing} method.`);
}

export function noEpisode(): SeedingError {
  const cause = "none was started, it has ended, or a call failed";
  return new SeedingError("no-episode", `There is no episode to step: ${cause}. Call reset first.`);
}

/** Lets one call run at a time. If calls overlapped, timing would decide which of them got which random numbers. */
export class OneAtATime {
  #running: string | undefined;

  checkIdle(call: string): void {
    if (this.#running === undefined) return;
    const fix = "Await each call, and give each concurrent job an object of its own.";
    throw new SeedingError("environment-busy", `${call} was called before ${this.#running} had finished. ${fix}`);
  }

  /**
   * Runs `work` and passes its result to `finish`. If the result is a promise, it is awaited first. If `work` fails,
   * `finish` is not called.
   */
  run<T>(call: string, work: () => unknown, finish: (result: unknown) => T): T | Promise<T> {
    this.checkIdle(call);
    this.#running = call;
    let pending = false;
    try {
      const result = work();
      if (!isPromiseLike(result)) return finish(result);
      pending = true;
      return this.#finishLater(result, finish);
    } finally {
      if (!pending) this.#running = undefined;
    }
  }

  async #finishLater<T>(result: PromiseLike<unknown>, finish: (result: unknown) => T): Promise<T> {
    try {
      return finish(await result);
    } finally {
      this.#running = undefined;
    }
  }
}
