// Implements the option mathRandom. A call of Math.random gets a test's value only if two conditions hold: the async
// context says that the test's body led to the call, and no other test is running. The context alone is not enough,
// because a queue that two tests share can start one test's job in the other's context.
import { AsyncLocalStorage } from "node:async_hooks";
import { SeedingError } from "@seedpath/core";
import { type AnyFunction, watch } from "./outcome.js";
import { callsTo, isFormattingStack } from "./stack.js";

/** With `seed`, `Math.random` draws from a random stream of the test. With `forbid`, it throws. */
export type MathRandomMode = "seed" | "forbid";

/** A test that has the option. */
export interface Owner {
  mode: MathRandomMode;
  /** Whether the runner may run other tests beside it. */
  concurrent: boolean;
  name(): string;
  draw(): number;
}

/** One call of a test's body. */
interface Body {
  owner: Owner;
  /** The test that this one is a subtest of. */
  parent: Body | undefined;
}

const context = new AsyncLocalStorage<Body>();
/** The bodies that the runner is waiting for. `Math.random` is replaced while there is one. */
const running = new Set<Body>();
/** The bodies that have not returned. One that timed out is no longer running, but may still be at work. */
const unreturned = new Set<Body>();
const replaced = new WeakMap<() => number, () => number>();

const isWithin = (body: Body | undefined, outer: Body): boolean =>
  body !== undefined && (body === outer || isWithin(body.parent, outer));

/** Explains why a call in the context of `body` is refused, or returns `undefined` if it is allowed. */
function objection(body: Body | undefined): string | undefined {
  if (!body || !running.has(body)) {
    const source = body ? `that ${body.owner.name()} left behind` : "that was started outside its body";
    const cause = `while ${[...running].at(-1)?.owner.name()} was running, by code ${source}.`;
    return `${cause} seedpath cannot tell which test it belongs to. Start that code within the test.`;
  }
  if (body.owner.mode === "forbid") return 'in a test with mathRandom: "forbid". Draw from the fixture rng instead.';
  const fix = "seedpath cannot tell which test a call is for while two are under way.";
  if (body.owner.concurrent) return `in a concurrent test. ${fix} Run it serially, or draw from the fixture rng.`;
  for (const other of [...running, ...unreturned]) {
    if (isWithin(body, other)) continue;
    const state = running.has(other) ? "was running too" : "had been stopped by the runner but had not returned";
    return `in ${body.owner.name()} while ${other.owner.name()} ${state}. ${fix}`;
  }
  return undefined;
}

function replaceMathRandom(): void {
  const original = replaced.get(Math.random) ?? Math.random;
  // The package source-map sorts with random pivots when a runner first formats a stack for a file. Those calls must
  // not use up a test's values, because whether they happen depends on the tests that ran before.
  const seesFormatting = !isFormattingStack();
  const random: AnyFunction & (() => number) = () => {
    if (running.size === 0 || (seesFormatting && isFormattingStack())) return original();
    const body = context.getStore();
    const cause = objection(body);
    if (body && cause === undefined) return body.owner.draw();
    // The runner's formatter applies its source maps.
    const [caller = "an unknown line"] = callsTo(random, Error.prepareStackTrace);
    const error = new SeedingError("unseeded-random", `Math.random() was called at ${caller} ${cause}`);
    Error.captureStackTrace(error, random);
    throw error;
  };
  replaced.set(random, original);
  Math.random = random;
}

/** Stops serving the bodies that `isOver` accepts. A mock that a test has put on `Math.random` stays where it is. */
function stop(isOver: (body: Body) => boolean): void {
  for (const body of running) {
    if (!isOver(body)) continue;
    running.delete(body);
    if (running.size === 0) Math.random = replaced.get(Math.random) ?? Math.random;
  }
}

/** Calls a test's body with `Math.random` under the owner's control, until it returns or until `release`. */
export function control<T>(owner: Owner, call: () => T, until: "return" | "end"): T {
  const outer = context.getStore();
  const body: Body = { owner, parent: outer && running.has(outer) ? outer : undefined };
  if (running.size === 0) replaceMathRandom();
  running.add(body);
  unreturned.add(body);
  return context.run(body, () =>
    watch(call, (passed) => {
      unreturned.delete(body);
      if (until === "return" || !passed) stop((other) => other === body);
    }),
  );
}

export const release = (owner: Owner): void => stop((body) => body.owner === owner);
