import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Mt19937 } from "@seedpath/random";
import { expect, test } from "vitest";
import { Environment, InstanceGenerator, RandomSource, seed, spawnRandomGenerator } from "../src/index.js";
import { drawingDynamics, expectRefusal, named, times } from "./helpers.js";

const SPAWNS_OF_754 = [1086793854, 3075534562, 2106561353];
const firstOutput = () => spawnRandomGenerator().nextUint32();

test("the global source gives Ecole's spawns, and seeding it leaves earlier ones alone", () => {
  seed(754);
  const earlier = spawnRandomGenerator();
  seed(754);
  expect(times(3, firstOutput)).toEqual(SPAWNS_OF_754);
  seed(1);
  expect(earlier.nextUint32()).toBe(SPAWNS_OF_754[0]);
});

test("an unseeded source is random", () => {
  expect(new Set(times(5, () => new RandomSource().spawn().nextUint32())).size).toBeGreaterThan(3);
});

test("only building an object without options takes a global spawn", () => {
  seed(754);
  const env = new Environment(drawingDynamics());
  env.reset();
  env.seed(1);
  for (const options of [{ rng: new Mt19937(1) }, { source: new RandomSource(1) }, named(), named("off", null)]) {
    new Environment(drawingDynamics(), options).reset();
    new InstanceGenerator((rng) => rng.nextUint32(), options).next();
  }
  expect(new InstanceGenerator((rng) => rng.nextUint32()).next().value).toBe(SPAWNS_OF_754[1]);
  expect(firstOutput()).toBe(SPAWNS_OF_754[2]);
});

test.for([2 ** 32, -1, 1.5, Number.NaN, "1", null, undefined])("the seed %s is refused", (value) => {
  expectRefusal("invalid-environment-seed", () => seed(value));
  expectRefusal("invalid-environment-seed", () => new InstanceGenerator(() => 0).seed(value));
});

test("importing changes no global, and the ES module and CommonJS copies share one source", () => {
  const program = `
    const before = Reflect.ownKeys(globalThis).length;
    const [modules, common] = [await import("seedpath/rl"), (await import("./dist/cjs/rl/index.js")).default];
    const added = Reflect.ownKeys(globalThis).length - before;
    modules.seed(754);
    const outputs = [common, modules, common].map((copy) => copy.spawnRandomGenerator().nextUint32());
    console.log(JSON.stringify({ added, outputs, twoCopies: modules.seed !== common.seed }));`;
  const cwd = join(import.meta.dirname, "../../..");
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", program], { cwd, encoding: "utf8" });
  expect(JSON.parse(output)).toEqual({ added: 0, outputs: SPAWNS_OF_754, twoCopies: true });
});
