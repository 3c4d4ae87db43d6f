import { DefaultSeedGenerator, SeedGenerator } from "@seedpath/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { startAttempt } from "../src/attempt.js";
import { taskId } from "../src/identity.js";
import { fileSeeds, nodeIdSeed, testSeeds } from "../src/index.js";
import { namePattern, pickFlags } from "../src/replay.js";
import { openRun } from "../src/run.js";

const SEEDED = { seed: 20_260_101 };
const code = (name) => expect.objectContaining({ name: "SeedingError", code: name });
const attemptOf = (options = {}, titles = ["t"]) =>
  startAttempt(openRun("withSeeds", options, {}), { file: "x.test.js", titles: () => titles, repeat: 0 });

/** Few and awkward characters, so that near misses are common. */
const titles = fc.array(fc.string({ unit: fc.constantFrom(..."a1:, >é"), minLength: 1, maxLength: 4 }), {
  minLength: 1,
  maxLength: 3,
});

/** Runs a file's tests in order, each with every case, and gives what they saw. */
function runFile(tests, caseIds) {
  const run = openRun("withSeeds", {}, { SEEDPATH_SEED: "42" });
  const seen = {};
  for (const name of tests) {
    const { fixtures } = startAttempt(run, { file: "x.test.js", titles: () => name, repeat: 0 });
    for (const id of caseIds)
      seen[JSON.stringify([name, id])] = [fixtures.forCase(id).seed, fixtures.forCase(id).rng.random()];
    seen[JSON.stringify(name)] = [fixtures.seed, fixtures.seeds.deriveSeed("agent"), fixtures.rng.random()];
  }
  return seen;
}

/** A list, and some of its items in another order. */
const withSubset = (items) =>
  fc
    .uniqueArray(items, { selector: JSON.stringify, minLength: 1, maxLength: 6 })
    .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: 1 })));

test("adding or moving tests and cases changes no other's values", () => {
  const property = fc.property(withSubset(titles), withSubset(fc.string()), ([allTests, tests], [allCases, cases]) => {
    expect(runFile(allTests, allCases)).toMatchObject(runFile(tests, cases));
  });
  fc.assert(property, SEEDED);
});

test("different names are different tasks", () => {
  const names = new Map(fc.sample(titles, { ...SEEDED, numRuns: 5000 }).map((name) => [JSON.stringify(name), name]));
  expect(new Set([...names.values()].map((name) => taskId("x", name))).size).toBe(names.size);
});

test("a case has the benchmark's seeds for that task, by a number too", () => {
  const benchmark = new DefaultSeedGenerator({ globalSeed: 0 }).forTask("7").forRepetition(0);
  expect(attemptOf().fixtures.forCase(7).seeds.child("agents").deriveSeed("a")).toBe(benchmark.deriveSeed("agents/a"));
});

test.for([undefined, 1.5, { id: 1 }])("forCase refuses the id %j", (id) => {
  expect(() => attemptOf().fixtures.forCase(id)).toThrow(code("invalid-task-id"));
});

class Constant extends SeedGenerator {
  seedLog = {};
  constructor(globalSeed, answer) {
    super();
    Object.assign(this, { globalSeed, answer });
  }
  deriveSeed(name) {
    this.seedLog[name] = this.answer;
    return this.answer;
  }
  forTask = () => new Constant(this.globalSeed, this.answer);
  forRepetition = () => this;
}

test("any SeedGenerator can replace the default", () => {
  const generator = (globalSeed) => new Constant(globalSeed, 42);
  const { fixtures, report } = testSeeds({ file: import.meta.url, titles: ["t"], generator });
  expect([fixtures.seed, fixtures.rng.random()]).toEqual([42, 0.7739560485559633]);
  expect(report(["run"])).toContain('"rng" = 42');
});

test("a custom generator's bad seed is refused", () => {
  const { fixtures } = attemptOf({ generator: (globalSeed) => new Constant(globalSeed, Promise.resolve(1)) });
  expect(() => fixtures.seed).toThrow(code("invalid-derived-seed"));
});

test.for([
  ["a misspelled option", { generators: () => {} }],
  ["an instance", { generator: new DefaultSeedGenerator({ globalSeed: 1 }) }],
  ["a generator that ignores the global seed", { generator: () => new DefaultSeedGenerator({ globalSeed: 1 }) }],
  ["a disabled generator", { generator: () => new DefaultSeedGenerator() }],
])("%s is refused", ([, options]) => expect(() => attemptOf(options)).toThrow(code("invalid-options")));

test("fileSeeds takes a URL or a full path, and nothing that depends on the working folder", () => {
  expect(fileSeeds(import.meta.url).seeds.taskId).toBe("20:test/attempt.test.ts,");
  expect(fileSeeds(import.meta.filename).seed).toBe(fileSeeds(import.meta.url).seed);
  expect(() => fileSeeds("test/attempt.test.ts")).toThrow(code("invalid-options"));
});

test("nodeIdSeed refuses what is not text", () => expect(() => nodeIdSeed(7)).toThrow(code("invalid-task-id")));

test("a name's pattern matches it, and survives a TAP reporter", () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: "binary" }));
  const property = fc.property(fc.array(text, { minLength: 1 }), (name) => {
    const pattern = namePattern(name);
    expect(name.join(" ")).toMatch(new RegExp(pattern));
    expect(`${name.join(" ")}x`).not.toMatch(new RegExp(pattern));
    expect(pattern).not.toMatch(/[\\#\n\r]/);
  });
  fc.assert(property, SEEDED);
});

test("flags are picked in any spelling", () => {
  const args = ["run", "--watch", "-c", "a b.js", "--root=x", "--config", "a b.js", "-t", "title"];
  expect(pickFlags(args, { config: "c", root: null })).toEqual(["--config=a b.js", "--root=x"]);
});
