import { Mt19937 } from "@seedpath/random";
import { describe, expect, test } from "vitest";
import { Environment, InstanceGenerator, RandomSource } from "../src/index.js";
import { delayed, drawingDynamics, expectRefusal, failingAt, named, seedsFor, times } from "./helpers.js";

const draw = (rng) => rng.nextUint32();
const ways = { "by spawn": () => ({ source: new RandomSource(1) }), "by path": named };

test("the instance is the model, and a bare { done } is filled in", () => {
  const seen = [];
  const note = (model) => ({ done: seen.push(model) === 3 });
  const env = new Environment({ setDynamicsRandomState: note, resetDynamics: note, stepDynamics: note });
  const instance = {};
  const bare = { observation: undefined, actionSet: undefined, reward: 0, info: {} };
  expect(env.reset(instance)).toStrictEqual({ ...bare, done: false });
  expect(env.step(0)).toStrictEqual({ ...bare, done: true });
  expect(seen.map((model) => model === instance)).toEqual([true, true, true]);
});

test("every field passes through, and the dynamics' own info is not changed", () => {
  const result = { observation: 1, actionSet: [2], reward: 3, done: false, info: Object.freeze({ nodes: 4 }) };
  const env = new Environment({ ...drawingDynamics(), resetDynamics: () => result }, named());
  const info = { nodes: 4, episode_index: 0, episode_seed: expect.any(Number) };
  expect(env.reset()).toEqual({ ...result, info });
});

test("a step needs a running episode", () => {
  const env = new Environment(failingAt(2, drawingDynamics(), "stepDynamics"));
  expectRefusal("no-episode", () => env.step(), "Call reset");
  env.reset();
  env.step("stop");
  expectRefusal("no-episode", () => env.step());
  env.reset();
  expect(() => env.step()).toThrow("out of memory");
  expectRefusal("no-episode", () => env.step());
});

test("a given generator is copied, so two environments cannot share it", () => {
  const rng = new Mt19937(42);
  const envs = times(2, () => new Environment(drawingDynamics(), { rng }));
  expect([draw(rng), ...envs.map((env) => env.reset().observation)]).toEqual(times(3, () => 1608637542));
});

describe.for(Object.entries(ways))("%s", ([, options]) => {
  const reference = new Environment(drawingDynamics(), options());
  const starts = times(3, () => reference.reset());

  test("each reset differs", () => expect(new Set(starts.map(({ observation }) => observation)).size).toBe(3));

  test.for(["setDynamicsRandomState", "resetDynamics"])("a failure in %s shifts no episode", (method) => {
    const env = new Environment(failingAt(2, drawingDynamics(), method), options());
    env.reset();
    expect(() => env.reset()).toThrow("out of memory");
    expectRefusal("no-episode", () => env.step());
    expect([env.reset(), env.reset()]).toEqual(starts.slice(1));
  });

  test("overlapping calls are refused, and neither they nor a rejection shift an episode", async () => {
    const dynamics = delayed(failingAt(2, drawingDynamics(), "resetDynamics"), "resetDynamics", "stepDynamics");
    const env = new Environment(dynamics, options());
    const pending = env.reset();
    for (const method of ["reset", "step", "seed", "toJSON", "restore"]) {
      expectRefusal("environment-busy", () => env[method](1), "before reset had finished");
    }
    expect(await pending).toEqual(starts[0]);
    await expect(env.reset()).rejects.toThrow("out of memory");
    expect(await env.reset()).toEqual(starts[1]);
    const stepping = env.step();
    expectRefusal("environment-busy", () => env.reset(), "before step had finished");
    await stepping;
    expect((await env.step("stop")).done).toBe(true);
  });

  test("an instance generator is an endless iterator that goes on across loops", () => {
    const instances = new InstanceGenerator(draw, options());
    const [first, second] = instances;
    const [third] = instances;
    expect([first, second, third]).toEqual(starts.map(({ observation }) => observation));
  });

  test("an asynchronous instance generator refuses overlaps and survives a failure", async () => {
    const instances = new InstanceGenerator(delayed(failingAt(1, { draw }, "draw"), "draw").draw, options());
    const failing = instances.next().value;
    expectRefusal("environment-busy", () => instances.next());
    await expect(failing).rejects.toThrow("out of memory");
    expect(await instances.next().value).toBe(starts[0].observation);
  });
});

test("an instance generator can be seeded, or reach an instance by index without moving", () => {
  const spawned = new InstanceGenerator(draw);
  spawned.seed(42);
  expect(spawned.next().value).toBe(1608637542);
  const instances = new InstanceGenerator(draw, named());
  const seventh = instances.at(7);
  expect(times(8, () => instances.next().value)[7]).toBe(seventh);
  for (const index of [-1, 0.5, undefined]) expectRefusal("invalid-episode", () => instances.at(index));
});

test("a disabled generator counts episodes and leaves them random", () => {
  const [first, second] = times(2, () => new Environment(drawingDynamics(), named("train", null)).reset());
  expect(first.info).toStrictEqual({ episode_index: 0 });
  expect(first.observation).not.toBe(second.observation);
});

test("each way of seeding refuses the other's calls", () => {
  expectRefusal("seeded-by-path", () => new Environment(drawingDynamics(), named()).seed(1));
  expectRefusal("not-seeded-by-path", () => new Environment(drawingDynamics()).reset(null, { episode: 7 }));
  expectRefusal("not-seeded-by-path", () => new Environment(drawingDynamics()).actionRng);
  expectRefusal("not-seeded-by-path", () => new InstanceGenerator(draw).at(7));
});

test.for([
  ["invalid-options", { seed: 1 }],
  ["invalid-options", 42],
  ["invalid-options", { name: "train" }],
  ["invalid-options", { seeds: 42, name: "train" }],
  ["invalid-options", { rng: undefined }],
  ["invalid-options", { source: 754 }],
  ["invalid-options", { ...named(), rng: new Mt19937(1) }],
  ["invalid-path", { seeds: seedsFor(1) }],
  ["invalid-derived-seed", { seeds: { globalSeed: 1, deriveSeed: async () => 1 }, name: "train" }],
  ["invalid-derived-seed", { seeds: { globalSeed: 0, deriveSeed: () => undefined }, name: "train" }],
])("options that would not seed are refused: %s %#", ([code, options]) => {
  expectRefusal(code, () => new Environment(drawingDynamics(), options));
});

test.for([
  [{ setDynamicsRandomState: undefined }, "no setDynamicsRandomState"],
  [{ setDynamicsRandomState: async () => {} }, "returned a promise"],
  [{ createModel: async () => ({}) }, "returned a promise"],
  [{ resetDynamics: () => {} }, "resetDynamics returned undefined"],
  [{ resetDynamics: () => ({ done: 0 }) }, "done: 0"],
])("malformed dynamics are refused: %#", ([change, message]) => {
  expectRefusal("invalid-environment", () => new Environment({ ...drawingDynamics(), ...change }).reset(), message);
});

test.each([new Mt19937(1), new RandomSource(1), seedsFor(1)])(
  "a generator in place of the options is refused",
  (given) => {
    expectRefusal("invalid-options", () => new Environment(drawingDynamics(), given));
    expectRefusal("invalid-options", () => new InstanceGenerator(draw, given));
  },
);

test("an episode's index in place of the instance is refused", () => {
  expectRefusal("invalid-options", () => new Environment(drawingDynamics(), named()).reset({ episode: 7 }));
});
