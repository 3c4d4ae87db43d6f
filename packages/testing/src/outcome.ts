import { SeedingError } from "@seedpath/core";

export type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

const isThenable = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === "function";

/** Calls `body` and returns its result. Once it has returned, thrown or settled, `onEnd` is told whether it passed. */
export function watch<T>(body: () => T, onEnd: (passed: boolean) => void): T {
  const fail = (error: unknown): never => {
    onEnd(false);
    throw error;
  };
  const pass = <V>(value: V): V => {
    onEnd(true);
    return value;
  };
  let result: T;
  try {
    result = body();
  } catch (error) {
    return fail(error);
  }
  // A query builder runs its query each time that `then` is called, so the runner is given a real promise instead.
  return isThenable(result) ? (Promise.resolve(result).then(pass, fail) as T) : pass(result);
}

/** For runners that would pass `done` where we pass the fixtures, which are the last of `args`. */
export function callWithoutDone(body: AnyFunction, self: unknown, args: unknown[]): unknown {
  if (body.length <= args.length) return body.apply(self, args);
  const cause = "A seeded test takes the fixtures as its last argument, and no done callback.";
  throw new SeedingError("invalid-options", `${cause} Return a promise instead.`);
}
