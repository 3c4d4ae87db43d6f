import type { AnyFunction } from "./outcome.js";

const bases = new WeakMap<object, AnyFunction>();

/**
 * Builds a seeded `test` from the runner's own. If `base` is already one of ours, the runner's is used instead, because
 * wrapping twice would count each test twice.
 */
export function seedOnce<T>(base: object, build: (runnersOwn: AnyFunction) => object): T {
  const runnersOwn = bases.get(base) ?? (base as AnyFunction);
  const seeded = build(runnersOwn);
  bases.set(seeded, runnersOwn);
  return seeded as T;
}
