import { expect, test, vi } from "vitest";
import { GymEnvironment, VectorEnvironment } from "../src/index.js";
import { delayed, drawingGym, expectRefusal, failingAt, named, seedsFor, times } from "./helpers.js";

const vector = (size, make = drawingGym, options = named()) => new VectorEnvironment(make, { ...options, size });
const seedsOf = ({ infos }) => infos.map((info) => info.episode_seed);

test("tuples stay tuples, and the environment gets the seed that info shows", () => {
  const inner = { reset: vi.fn(() => ["start", { own: 1 }]), step: () => ["next", 2, false, true, {}] };
  const env = new GymEnvironment(inner, named());
  const [observation, info] = env.reset({ episode: 7, options: { hard: true } });
  expect([observation, info.own, info.episode_index]).toEqual(["start", 1, 7]);
  expect(inner.reset).toHaveBeenCalledWith({ seed: info.episode_seed, options: { hard: true } });
  expect(env.step(0)).toEqual(["next", 2, false, true, { episode_index: 7, episode_seed: info.episode_seed }]);
  expectRefusal("no-episode", () => env.step(0));
});

test("a disabled generator passes no seed", () => {
  const inner = { ...drawingGym(), reset: vi.fn(() => ({ observation: 0 })) };
  const env = new GymEnvironment(inner, named("train", null));
  expect(env.reset().info).toStrictEqual({ episode_index: 0 });
  expect(inner.reset).toHaveBeenCalledWith({ seed: undefined });
  expect(env.actionRng.entropy).toBeTypeOf("bigint");
});

test("the log holds one seed however many episodes are played", () => {
  const options = named();
  const env = new GymEnvironment(drawingGym(), options);
  times(100, () => env.reset());
  expect(options.seeds.records).toHaveLength(1);
});

test("a constant name gives every repetition the same episodes", () => {
  const start = (repetition, perRepetition) =>
    new GymEnvironment(drawingGym(), { seeds: seedsFor(42, repetition), name: "eval", perRepetition }).reset();
  expect(start(0, false)).toEqual(start(1, false));
  expect(start(0, undefined)).not.toEqual(start(1, undefined));
});

test("a rejected or overlapping reset shifts no episode", async () => {
  const env = new GymEnvironment(delayed(failingAt(1, drawingGym(), "reset"), "reset"), named());
  const failing = env.reset();
  expectRefusal("environment-busy", () => env.reset());
  await expect(failing).rejects.toThrow("out of memory");
  expect(await env.reset()).toEqual(new GymEnvironment(drawingGym(), named()).reset());
});

test("wrong calls and wrong results are refused", () => {
  const env = new GymEnvironment(drawingGym(), named());
  expectRefusal("no-episode", () => env.step(0));
  expectRefusal("no-episode", () => env.actionRng);
  expectRefusal("seeded-by-path", () => env.reset({ seed: 1 }));
  expectRefusal("invalid-options", () => env.reset({ epsiode: 1 }));
  expectRefusal("invalid-options", () => env.reset(7));
  for (const episode of ["7", null, 1.5]) expectRefusal("invalid-episode", () => env.reset({ episode }));
  for (const bare of [[1, 2], [1, 2, 3, 4], new Float32Array(4), undefined]) {
    const old = new GymEnvironment({ ...drawingGym(), reset: () => bare }, named());
    expectRefusal("invalid-environment", () => old.reset(), "observation, info");
  }
  const old = new GymEnvironment({ ...drawingGym(), step: () => [0, 1, true, {}] }, named());
  old.reset();
  expectRefusal("invalid-environment", () => old.step(0), "terminated, truncated");
});

test("going from 4 members to 8 leaves the first four alone, and global seeds 0 and 1 share none", () => {
  expect(vector(8).reset().observations.slice(0, 4)).toEqual(vector(4).reset().observations);
  const seeds = [0, 1].flatMap((globalSeed) => seedsOf(vector(4, drawingGym, named("train", globalSeed)).reset()));
  expect(new Set(seeds).size).toBe(8);
});

test("an autoreset starts the member's next episode, which can be replayed alone", () => {
  const env = vector(2);
  env.reset();
  expect(env.step(["go", "stop"]).terminations).toEqual([false, true]);
  const { observations, rewards, terminations, infos } = env.step(["go", "stop"]);
  expect({ rewards, terminations }).toEqual({ rewards: [1, 0], terminations: [false, false] });
  const alone = new GymEnvironment(drawingGym(), named("train/1"));
  expect(alone.reset({ episode: 1 })).toEqual({ observation: observations[1], info: infos[1] });
  expect(alone.actionRng.random()).toBe(env.actionRngs[1].random());
});

test("one member's failure shifts no member, and is reported once all have settled", async () => {
  const slow = delayed(delayed(drawingGym(), "reset"), "reset");
  const resetSlow = vi.spyOn(slow, "reset");
  const env = vector(2, (index) => (index === 0 ? slow : failingAt(1, drawingGym(), "reset")));
  const failing = env.reset();
  expectRefusal("environment-busy", () => env.step([0, 0]));
  await expect(failing).rejects.toThrow("out of memory");
  expect(resetSlow).toHaveResolvedTimes(1);
  expectRefusal("no-episode", () => env.step([0, 0]));
  expect(await env.reset()).toEqual(vector(2).reset());
});

test("a synchronous failure shifts no member either", () => {
  const env = vector(2, (index) => failingAt(index, drawingGym(), "reset"));
  expect(() => env.reset()).toThrow("out of memory");
  expect(env.reset()).toEqual(vector(2).reset());
});

test.for(["reset", "step"])("with an asynchronous %s, every step of a vector gives a promise", async (method) => {
  const env = vector(1, () => delayed(drawingGym(), method));
  await env.reset();
  for (const action of ["go", "stop", "ignored", "go"]) await expect(env.step([action])).resolves.toBeDefined();
});

test("a vector refuses a wrong size, a shared member and a wrong number of actions", () => {
  for (const size of [0, 1.5, undefined]) expectRefusal("invalid-options", () => vector(size), "size");
  const shared = drawingGym();
  expectRefusal("invalid-environment", () => vector(2, () => shared), "the same object");
  const env = vector(2);
  env.reset();
  expectRefusal("invalid-options", () => env.step([0]), "2 actions");
  expect(env.step([0, 0]).rewards).toEqual([1, 1]);
});

test("an episode's index among the inner options, where Python has it, is refused", () => {
  expectRefusal("invalid-options", () => vector(2).reset({ options: { episode: 7 } }));
});
