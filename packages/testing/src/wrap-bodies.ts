// For Vitest and Playwright, whose fixtures run before a test's body and not around it.
import type { AnyFunction } from "./outcome.js";

/** The members of a runner's `test` that lead to the declaration of a test. */
export interface Declarers {
  /** Such as `only` in `test.only(title, body)`. */
  modifiers: string[];
  /** Such as `extend` in `test.extend(fixtures)(title, body)`. */
  factories: string[];
  /** Calls one of the runner's functions on behalf of whoever called `wrapper`. */
  forward?: (call: AnyFunction, wrapper: AnyFunction) => unknown;
}

const WRAPPED = Symbol("wrapped by seedpath");

export const isWrapped = (body: object): boolean => Reflect.get(body, WRAPPED) === true;

/** Gives a `test` like `declare`, whose tests' bodies are called through `around`. */
export function wrapBodies<T>(
  declare: T,
  declarers: Declarers,
  around: (call: () => unknown, args: unknown[]) => unknown,
): T {
  const { modifiers, factories, forward = (call) => call() } = declarers;
  const wrapBody = (body: AnyFunction): AnyFunction =>
    new Proxy(body, {
      apply: (_body, self, args) => around(() => body.apply(self, args), args),
      // Both runners read a body's source to learn which fixtures it uses.
      get: (_body, key) => (key === "toString" ? () => body.toString() : key === WRAPPED || Reflect.get(body, key)),
    });

  function wrap(target: AnyFunction, owner?: unknown): AnyFunction {
    const apply = (_target: unknown, _self: unknown, args: unknown[]): unknown => {
      // A function in the first place is a title or a condition.
      const wrapped = args.map((arg, at) => (at > 0 && typeof arg === "function" ? wrapBody(arg as AnyFunction) : arg));
      return forward(target.bind(owner, ...wrapped), apply as AnyFunction);
    };
    return new Proxy<AnyFunction>(target, {
      apply,
      get(_target, key) {
        const member = Reflect.get(target, key);
        if (typeof member !== "function") return member;
        if (modifiers.includes(String(key))) return wrap(member, target);
        return factories.includes(String(key)) ? (...args: unknown[]) => wrap(member.apply(target, args)) : member;
      },
    });
  }
  return wrap(declare as AnyFunction) as T;
}
