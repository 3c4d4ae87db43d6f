import { describe, expect, test } from "vitest";
import { DefaultSeedGenerator, parseSeed, SeedGenerator, SeedingError } from "../src/index.js";
import { refusalCode } from "./refusal-code.js";

const start = (options = {}) => new DefaultSeedGenerator({ globalSeed: 42, ...options }).forTask("t").forRepetition(0);

test("gives the published values", () => {
  expect(start().deriveSeed("agent")).toBe(1353160734);
  expect(start().deriveSeed("agent", { perRepetition: false })).toBe(821848963);
  expect(start({ globalSeed: 0 }).deriveSeed("agent")).toBe(1887841036);
  expect(start({ globalSeed: 9007199254740993n }).deriveSeed("agent")).toBe(403163360);
  expect(start().deriveSeed("\u{1F600}")).toBe(428197011);
  expect(start({ scheme: "wide" }).deriveSeed("agent")).toBe(508831635127526);
  expect(start({ scheme: "wide" }).deriveSeed("agent", { perRepetition: false })).toBe(3562909891735369);
});

test("takes its context as options", () => {
  const generator = new DefaultSeedGenerator({ globalSeed: 42, taskId: "t", repIndex: 0, pathPrefix: "tools" });
  expect(generator.deriveSeed("weather")).toBe(start().deriveSeed("tools/weather"));
});

test("is not changed by a later change to its options", () => {
  const options = { globalSeed: 42, taskId: "t" };
  const generator = new DefaultSeedGenerator(options);
  options.globalSeed = 1;
  expect(generator.forRepetition(0).deriveSeed("agent")).toBe(1353160734);
});

test.each([[[]], [[{ globalSeed: undefined }]], [[{ globalSeed: null }]]])("%j disables seeding", (args) => {
  const generator = new DefaultSeedGenerator(...args);
  expect(generator.deriveSeed("\ud800", false)).toBeUndefined();
  expect(generator.globalSeed).toBeUndefined();
  expect(generator.gatherConfig()).toMatchObject({ global_seed: null, seeds: {} });
});

test.each([
  ["a bare seed", () => new DefaultSeedGenerator(42), "invalid-options"],
  ["null for options", () => new DefaultSeedGenerator(null), "invalid-options"],
  ["empty options", () => new DefaultSeedGenerator({}), "invalid-options"],
  ["a misspelled globalSeed", () => new DefaultSeedGenerator({ global_seed: 42 }), "invalid-options"],
  ["a misspelled scheme key", () => start({ sheme: "wide" }), "invalid-options"],
  ["an unknown scheme", () => start({ scheme: "custom" }), "invalid-scheme"],
  ["text for record", () => start({ record: "false" }), "invalid-options"],
  ["text for a seed", () => start({ globalSeed: "42" }), "invalid-global-seed"],
  ["no task id", () => start().forTask(undefined), "invalid-task-id"],
  ["no repetition", () => start().forRepetition(undefined), "invalid-repetition"],
  ["a bare flag", () => start().deriveSeed("x", false), "invalid-options"],
  ["an instance for options", () => start().deriveSeed("x", new Map([["perRepetition", false]])), "invalid-options"],
  ["Python's spelling", () => start().deriveSeed("x", { per_repetition: false }), "invalid-options"],
  ["0 for false", () => start().deriveSeed("x", { perRepetition: 0 }), "invalid-options"],
  ["half an emoji as a prefix", () => start().child("\ud83d"), "invalid-text"],
  ["an unset variable as a seed", () => parseSeed(undefined), "invalid-global-seed"],
])("refuses %s", (_name, call, code) => expect(refusalCode(call)).toBe(code));

test("parseSeed gives a bigint only where a number would round", () => {
  expect(["-7", "9007199254740991", "9007199254740992"].map(parseSeed)).toEqual([-7, 2 ** 53 - 1, 2n ** 53n]);
});

test("SeedingError recognises its like from other copies, and a subclass only its own", () => {
  class Narrower extends SeedingError {}
  expect(Object.assign(new Error(), { name: "SeedingError", code: "x" })).toBeInstanceOf(SeedingError);
  expect(new Error()).not.toBeInstanceOf(SeedingError);
  expect(new SeedingError("x", "")).not.toBeInstanceOf(Narrower);
  expect(new Narrower("x", "")).toBeInstanceOf(Narrower);
});

describe("the log", () => {
  test("is handed out as a copy", () => {
    const run = start();
    run.deriveSeed("agent");
    run.seedLog.agent = 1;
    run.records[0].seed = 1;
    expect(run.seedLog).toEqual({ agent: 1353160734 });
  });

  test("keeps each repetition in records, and gatherConfig shows only its own", () => {
    const first = start();
    const second = first.forRepetition(1);
    const [a0, a1, onlySecond] = [first.deriveSeed("a"), second.deriveSeed("a"), second.deriveSeed("b")];
    const judge = second.deriveSeed("judge", { perRepetition: false });
    second.deriveSeed("a");
    expect(first.seedLog).toEqual({ a: a1, b: onlySecond, judge });
    expect(first.records.map(({ path, repIndex }) => `${path} ${repIndex}`)).toEqual([
      "a 0",
      "a 1",
      "b 1",
      "judge undefined",
    ]);
    expect(first.gatherConfig().seeds).toEqual({ a: a0, judge });
  });

  test("stays right across its internal batches", () => {
    const run = start();
    for (let index = 0; index < 70_000; index++) run.deriveSeed(`p${index % 3}`);
    expect(run.records.map(({ path }) => path)).toEqual(["p0", "p1", "p2"]);
  });

  test("is empty with record: false, also after scoping", () => {
    const run = start({ record: false }).child("a");
    expect(run.deriveSeed("b")).toBe(start().deriveSeed("a/b"));
    expect([run.seedLog, run.records]).toEqual([{}, []]);
  });
});

test("gatherConfig has MASEval's keys, is safe for JSON, and names any scheme but classic", () => {
  const run = new DefaultSeedGenerator({ globalSeed: 2n ** 64n }).forTask(7).forRepetition(0);
  const seed = run.deriveSeed("agent");
  expect(JSON.parse(JSON.stringify(run.gatherConfig()))).toEqual({
    type: "DefaultSeedGenerator",
    gathered_at: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
    seeds: { agent: seed },
    global_seed: "18446744073709551616",
    task_id: "7",
    rep_index: 0,
  });
  expect(start({ scheme: "wide" }).gatherConfig().scheme).toBe("wide");
});

test("a generator written from scratch inherits gatherConfig", () => {
  class Fixed extends SeedGenerator {
    globalSeed = 1;
    seedLog = { a: 5 };
  }
  expect(new Fixed().gatherConfig()).toMatchObject({
    type: "Fixed",
    global_seed: 1,
    seeds: { a: 5 },
    scheme: "custom",
  });
});
