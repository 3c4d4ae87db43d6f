import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { GymEnvironment, VectorEnvironment } from "../src/index.js";
import { delayed, failingAt, named, times } from "./helpers.js";

class Echo {
  reset({ seed } = {}) {
    return { observation: seed };
  }
  step() {
    return { observation: 0, reward: 0, terminated: false };
  }
}

/** A wrapper whose reset is `reset(inner, options)`. */
const wrap = (reset, unwrapped = new Echo()) => ({
  unwrapped,
  reset: (options) => reset(unwrapped, options),
  step: () => unwrapped.step(),
});
const passing = (inner, options) => inner.reset(options);
const dropping = (inner) => inner.reset();
const expected = new GymEnvironment(new Echo(), named()).reset().info;

beforeEach(() => void vi.spyOn(console, "warn").mockImplementation(() => {}));
afterEach(() => void vi.restoreAllMocks());

test.for([
  ["dropped the seed", dropping, {}],
  ["skipped the reset", (inner) => inner.step(), {}],
  ["changed the seed", (inner) => inner.reset({ seed: 5 }), { episode_seed: 5 }],
])("info tells the truth, and there is one warning, when a wrapper %s", async ([fate, reset, seed]) => {
  for (const wrapper of [wrap(reset), delayed(wrap(reset), "reset")]) {
    const env = new GymEnvironment(wrapper, named());
    await env.reset();
    expect((await env.reset()).info).toStrictEqual({ episode_index: 1, ...seed });
    expect(env.step().info).toStrictEqual({ episode_index: 1, ...seed });
  }
  expect(vi.mocked(console.warn).mock.calls).toEqual(times(2, () => [expect.stringContaining(fate)]));
});

test.for([
  ["passes it on", () => wrap(passing)],
  ["passes it on later", () => delayed(wrap(passing), "reset")],
  ["resets again without one", () => wrap((inner, options) => inner.reset(options) && inner.reset())],
  ["passes the bare number", () => wrap((inner, { seed }) => inner.reset(seed))],
  ["holds a frozen environment", () => wrap(passing, Object.freeze(new Echo()))],
])("the seed is named when a wrapper %s", async ([, make]) => {
  expect((await new GymEnvironment(make(), named()).reset()).info).toEqual(expected);
  expect(console.warn).not.toHaveBeenCalled();
});

test("each member of a vector answers for itself", () => {
  const vector = new VectorEnvironment((index) => wrap(index ? dropping : passing), { ...named(), size: 2 });
  const { observations, infos } = vector.reset();
  expect(infos).toStrictEqual([{ episode_index: 0, episode_seed: observations[0] }, { episode_index: 0 }]);
});

test("a GymEnvironment that ignores the seed of another one around it is not covered up", () => {
  const inner = new GymEnvironment(new Echo(), { ...named("inner"), onOuterSeed: "ignore" });
  const { observation, info } = new GymEnvironment(inner, named()).reset();
  expect(info.episode_seed).toBe(observation);
  expect(console.warn).toHaveBeenCalledOnce();
});

test("the environment is left as it was, also after a failure", () => {
  for (const base of [new Echo(), { reset: new Echo().reset }]) {
    const before = Object.getOwnPropertyDescriptors(base);
    const env = new GymEnvironment(failingAt(1, wrap(passing, base), "reset"), named());
    expect(() => env.reset()).toThrow("out of memory");
    env.reset();
    expect(Object.getOwnPropertyDescriptors(base)).toEqual(before);
  }
});
