import schema from "@seedpath/spec/schemas/manifest.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { expect, test, vi } from "vitest";
import { buildManifest, DefaultSeedGenerator, SeedGenerator } from "../src/index.js";
import { SeedLog } from "../src/seed-log.js";

const root = new DefaultSeedGenerator({ globalSeed: 42 });
const rows = (manifest) =>
  manifest
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("has the bytes that the spec shows, and fits the schema", () => {
  const run = root.forTask("t").forRepetition(0);
  run.deriveSeed("agent");
  run.deriveSeed("agent", { perRepetition: false });
  expect(buildManifest([run])).toBe(
    '{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"seeds":{"agent":1353160734},"constant_seeds":{"agent":821848963}}\n',
  );
  expect(new Ajv().validate(schema, JSON.parse(buildManifest([run])))).toBe(true);
});

test("sorts tasks and paths by code point, and repetitions by number", () => {
  const names = ["10", "9", "__proto__", "\uffff", "\u{1F600}"];
  const tasks = names.toReversed().map((name) => root.forTask(name));
  for (const name of names.toReversed()) tasks[0].forRepetition(10).deriveSeed(name);
  tasks[0].forRepetition(9).deriveSeed("a");
  const manifest = buildManifest(tasks);
  expect(rows(manifest).map((row) => [row.task_id, row.rep_index])).toEqual([
    ...names.slice(0, -1).map((name) => [name, null]),
    ["\u{1F600}", 9],
    ["\u{1F600}", 10],
  ]);
  expect(manifest).toMatch(/"10":\d+,"9":\d+,"__proto__":\d+,"\uffff":\d+,"\u{1F600}":\d+/u);
});

test("takes any generator that has records and names its task", () => {
  class Stored extends SeedGenerator {
    globalSeed = 1;
    seedLog = {};
    constructor(readonly records) {
      super();
    }
    gatherConfig() {
      return { ...super.gatherConfig(), task_id: "t", rep_index: 0 };
    }
  }
  const stored = (seed) => new Stored([{ path: "a", repIndex: 0, seed }]);
  expect(rows(buildManifest([stored(5)]))).toMatchObject([{ scheme: "custom", seeds: { a: 5 } }]);
  expect(() => buildManifest([stored(5), stored(6)])).toThrow("two seeds");
  expect(() => buildManifest([new Stored(undefined)])).toThrow("no records");
});

test("refuses generators that would give an empty or mixed record", () => {
  const other = (options) => new DefaultSeedGenerator({ globalSeed: 42, ...options }).forTask("t");
  expect(() => buildManifest(other({}))).toThrow("a list of generators");
  expect(() => buildManifest([root])).toThrow("no task_id");
  expect(() => buildManifest([other({ record: false })])).toThrow("record: false");
  expect(() => buildManifest([other({}), other({ globalSeed: 1 })])).toThrow("two global seeds");
});

test("reads a shared log once, and after the last generator has derived", () => {
  const read = vi.spyOn(SeedLog.prototype, "records");
  const task = root.forTask("t");
  function* runs() {
    for (let repIndex = 0; repIndex < 100; repIndex++) {
      yield task.forRepetition(repIndex);
      task.forRepetition(repIndex).deriveSeed("agent");
    }
  }
  expect(rows(buildManifest(runs())).filter(({ seeds }) => "agent" in seeds)).toHaveLength(100);
  expect(read).toHaveBeenCalledTimes(1);
  read.mockRestore();
});

test("goes by a subclass's own records and gatherConfig", () => {
  class Filtered extends DefaultSeedGenerator {
    get records() {
      return super.records.filter(({ path }) => path !== "private");
    }
    gatherConfig() {
      return { ...super.gatherConfig(), task_id: "renamed" };
    }
  }
  const run = new Filtered({ globalSeed: 42 }).forTask("t").forRepetition(0);
  for (const path of ["private", "agent"]) run.deriveSeed(path);
  expect(rows(buildManifest([run])).map((row) => [row.task_id, row.seeds])).toEqual([
    ["renamed", { agent: 1353160734 }],
  ]);
});
