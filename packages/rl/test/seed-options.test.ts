import { defaultRng, Mt19937 } from "@seedpath/random";
import schema from "@seedpath/spec/schemas/checkpoint.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { checkEnvironment, Environment, GymEnvironment, InstanceGenerator, VectorEnvironment } from "../src/index.js";
import { delayed, drawingDynamics, drawingGym, expectRefusal, failingAt, named, times } from "./helpers.js";
import narrow from "./samples/checkpoint-32-bits.json" with { type: "json" };

const seededBy = (draw) => ({
  reset: ({ seed }) => ({ observation: draw(seed) }),
  step: () => ({ observation: 0, reward: 0, terminated: true }),
});
const echo = () => seededBy((seed) => seed);
const twister = () => seededBy((seed) => new Mt19937(seed).nextUint32());
const gym = (options, env = echo()) => new GymEnvironment(env, { ...named("eval"), ...options });
const vector = (options, make = echo) => new VectorEnvironment(make, { ...named(), size: 2, ...options });
const check = (make, options) => checkEnvironment(make, { chooseAction: () => 0, ...options });

/** NumPy's `SeedSequence(1037862017, spawn_key=(7,)).generate_state(1, uint64)`, where the entropy is eval's root seed. */
const WORD = 4630091843069198344n;

test.for([31, 32, 53])("a seed of %i bits is the top of the same word, and the actions stay", (seedBits) => {
  const [env, wide] = [gym({ seedBits }), gym()];
  const seed = Number(WORD >> BigInt(64 - seedBits));
  expect(env.reset({ episode: 7 })).toEqual({ observation: seed, info: { episode_index: 7, episode_seed: seed } });
  wide.reset({ episode: 7 });
  expect(env.actionRng.random()).toBe(wide.actionRng.random());
});

test("a vector's members have narrow seeds, also at an automatic reset", () => {
  const [env, alone] = [vector({ seedBits: 31 }), gym({ name: "train/1", seedBits: 31 })];
  const seeds = [env.reset(), env.step([0, 0]) && env.step([0, 0])].map(({ observations }) => observations[1]);
  expect(seeds).toEqual(times(2, () => alone.reset().observation));
});

test("dynamics and instances get the generator of the narrow seed", () => {
  const options = { ...named("eval"), seedBits: 32 };
  const first = Mt19937.fromSeedSeq([Number(WORD >> 32n), 0]).nextUint32();
  expect(new Environment(drawingDynamics(), options).reset(null, { episode: 7 }).observation).toBe(first);
  expect(new InstanceGenerator((rng) => rng.nextUint32(), options).at(7)).toBe(first);
});

test("a checkpoint keeps the width, and is refused by another", () => {
  const env = gym({ seedBits: 32 });
  times(7, () => env.reset());
  expect(env.toJSON()).toEqual(narrow);
  expect(new Ajv({ allowUnionTypes: true }).validate(schema, narrow)).toBe(true);
  const resumed = gym({ seedBits: 32 });
  resumed.restore(narrow);
  expect(resumed.reset().observation).toBe(Number(WORD >> 32n));

  for (const seedBits of [31, 53]) expectRefusal("checkpoint-mismatch", () => gym({ seedBits }).restore(narrow), "32");
  expectRefusal("checkpoint-mismatch", () => env.restore(gym().toJSON()), "seedBits 53");
  expectRefusal("checkpoint-mismatch", () => vector().restore(vector({ seedBits: 31 }).toJSON()), "seedBits 31");
  expect(gym({ seedBits: 53 }).toJSON()).toEqual(gym().toJSON());
});

test("a reset that fails for its seed points to seedBits, and keeps its kind of error", async () => {
  const pointer = { message: expect.stringContaining("seedBits: 32"), stack: expect.stringContaining("seedBits: 32") };
  const failure = expect.objectContaining({ name: "SeedingError", ...pointer });
  expect(() => gym({}, twister()).reset()).toThrow(failure);
  expect(() => vector({}, twister).reset()).toThrow(failure);
  await expect(gym({}, delayed(twister(), "reset")).reset()).rejects.toEqual(failure);
  await expect(check(twister)).rejects.toEqual(failure);
  expect(gym({ seedBits: 32 }, twister()).reset().info.episode_index).toBe(0);
  expect(() => gym({}, failingAt(1, echo(), "reset")).reset()).toThrow(/^out of memory$/);
});

test("the check plays seeds of the given width", async () => {
  expect(await check(twister, { seedBits: 32 })).toEqual({ ok: true });
  expect(await check(() => gym({ seedBits: 32 }, twister()))).toEqual({ ok: true });
  await expect(check(() => gym(), { seedBits: 32 })).rejects.toMatchObject({ code: "invalid-options" });
});

test("the check sees that half of all 32-bit seeds are clamped", async () => {
  const clamping = () => seededBy((seed) => defaultRng(Math.min(seed, 2 ** 31 - 1)).random());
  expect((await check(clamping, { seedBits: 32 })).problem?.kind).toBe("ignored-seed");
  expect((await check(() => gym({ seedBits: 32 }, clamping()))).problem?.kind).toBe("ignored-seed");
  expect(await check(clamping, { seedBits: 31 })).toEqual({ ok: true });
});

test("a seed from outside is refused, or on request changes nothing", () => {
  const ignoring = { onOuterSeed: "ignore" };
  for (const make of [gym, vector]) {
    expectRefusal("seeded-by-path", () => make().reset({ seed: 1 }), "onOuterSeed");
    expect(make(ignoring).reset({ seed: 1, episode: 3 })).toEqual(make().reset({ episode: 3 }));
  }
  const env = new Environment(drawingDynamics(), { ...named(), ...ignoring });
  env.seed(1);
  expect(env.reset()).toEqual(new Environment(drawingDynamics(), named()).reset());
});

test.for([{ seedBits: 64 }, { seedBits: "32" }, { seedBits: null }, { onOuterSeed: "warn" }, { onOuterSeed: true }])(
  "%o is refused before a seed is derived",
  async (wrong) => {
    const options = { ...named(), ...wrong };
    const [option] = Object.keys(wrong);
    expectRefusal("invalid-options", () => new GymEnvironment(drawingGym(), options), option);
    expectRefusal("invalid-options", () => vector(options), option);
    await expect(check(echo, wrong)).rejects.toMatchObject({ code: "invalid-options" });
    expect(options.seeds.seedLog).toEqual({});
  },
);
