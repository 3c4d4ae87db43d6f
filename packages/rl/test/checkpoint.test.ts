import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import schema from "@seedpath/spec/schemas/checkpoint.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { Environment, GymEnvironment, InstanceGenerator, RandomSource, VectorEnvironment } from "../src/index.js";
import { drawingDynamics, drawingGym, expectRefusal, named } from "./helpers.js";

const sample = JSON.parse(readFileSync(join(import.meta.dirname, "samples/checkpoints.json"), "utf8"));

function inNewProcess(episodes, checkpoints = null) {
  const args = [join(import.meta.dirname, "fixtures/training-run.js"), String(episodes)];
  return JSON.parse(execFileSync(process.execPath, args, { input: JSON.stringify(checkpoints), encoding: "utf8" }));
}

const gym = (...name) => new GymEnvironment(drawingGym(), named(...name));
const vector = (size) => new VectorEnvironment(drawingGym, { ...named(), size });
const spawned = (source = new RandomSource(754)) => new Environment(drawingDynamics(), { source });

test("50 episodes, a checkpoint and 50 more in a new process equal 100 straight", () => {
  const first = inNewProcess(50);
  expect(first.checkpoints).toEqual(sample);
  const [second, straight] = [inNewProcess(50, sample), inNewProcess(100)];
  expect([...first.episodes, ...second.episodes]).toEqual(straight.episodes);
  expect(second.checkpoints).toEqual(straight.checkpoints);
});

test("every kind of checkpoint follows the schema", () => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema);
  for (const checkpoint of [...Object.values(sample), gym("off", null).toJSON()]) {
    expect(validate(checkpoint) || validate.errors).toBe(true);
  }
});

test("a run that was never seeded can be resumed too", () => {
  const [original, resumed] = [spawned(new RandomSource()), spawned(new RandomSource())];
  original.reset();
  resumed.restore(original.toJSON());
  expect(resumed.reset()).toEqual(original.reset());
});

test("the order of keys does not matter, and a restore ends the running episode", () => {
  const env = gym("eval");
  const reverse = (object) => Object.fromEntries(Object.entries(object).reverse());
  env.reset();
  env.restore(reverse({ ...sample.gym, states: sample.gym.states.map(reverse) }));
  expectRefusal("no-episode", () => env.step(0));
  expect(env.reset().info.episode_index).toBe(50);
});

test.for([
  ["gym", gym("eval"), 1],
  ["vector", vector(2), 1],
  ["source", new RandomSource(754), 1],
  ["spawned", spawned(), 37],
])("a changed digit in the %s checkpoint is refused and changes nothing", ([name, object, stride]) => {
  const before = object.toJSON();
  const text = JSON.stringify(sample[name]);
  const digits = [...text.matchAll(/\d/g)].slice(1).filter((_, count) => count % stride === 0);
  expect(digits.length).toBeGreaterThan(30);
  for (const { index } of digits) {
    const damaged = JSON.parse(text.slice(0, index) + (text[index] === "1" ? "2" : "1") + text.slice(index + 1));
    expectRefusal("invalid-checkpoint", () => object.restore(damaged), "checksum");
  }
  expect(object.toJSON()).toEqual(before);
});

test("what is no checkpoint, or one from a later release, is refused", () => {
  const { checksum, states, ...rest } = sample.gym;
  for (const value of [
    undefined,
    null,
    {},
    [],
    JSON.stringify(sample.gym),
    { ...rest, states },
    { ...rest, checksum },
  ]) {
    expectRefusal("invalid-checkpoint", () => gym("eval").restore(value));
  }
  expectRefusal("unsupported-format", () => gym("eval").restore({ ...sample.gym, format: 2 }), "Upgrade");
});

function seededWith(value) {
  const env = spawned();
  env.seed(value);
  return env;
}

function secondSpawn() {
  const source = new RandomSource(754);
  source.spawn();
  return spawned(source);
}

test.for([
  ["name", gym("train"), sample.gym],
  ["global seed", gym("eval", 43), sample.gym],
  ["disabled generator", gym("eval", null), sample.gym],
  ["kind", new InstanceGenerator(() => 0, named("solver")), sample.named],
  ["size", vector(3), sample.vector],
  ["named object", new Environment(drawingDynamics(), named()), sample.spawned],
  ["unnamed object", spawned(), sample.named],
  ["source's seed", spawned(new RandomSource(755)), sample.spawned],
  ["spawn", secondSpawn(), sample.spawned],
  ["environment's seed", seededWith(1), seededWith(2).toJSON()],
  ["source", new RandomSource(755), sample.source],
])("a checkpoint is refused by another %s", ([, object, checkpoint]) => {
  const before = object.toJSON();
  expectRefusal("checkpoint-mismatch", () => object.restore(checkpoint));
  expect(object.toJSON()).toEqual(before);
});
