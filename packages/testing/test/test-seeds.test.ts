import { DefaultSeedGenerator } from "@seedpath/core";
import { afterEach, expect, test, vi } from "vitest";
import { testSeeds } from "../src/index.js";
import { rowTitle } from "../src/row-title.js";
import { chooseShell } from "../src/shell.js";
import { testStarter } from "../src/test-seeds.js";
import { valuesOfName } from "./values.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const code = (name) => expect.objectContaining({ name: "SeedingError", code: name });
const start = (options = {}) => testSeeds({ file: import.meta.url, titles: ["a", "b c"], env: {}, ...options });
const valuesOf = ({ seed, seeds, rng }) => ({ seed, named: seeds.deriveSeed("agent"), draw: rng.random() });
const expected = (options?) => valuesOfName(["test/test-seeds.test.ts", "a", "b c"], options);

test("gives the values of the test's name, repetition, environment and generator", () => {
  expect(valuesOf(start())).toEqual(expected());
  expect(valuesOf(start({ file: import.meta.filename, repetition: 2 }).fixtures)).toEqual(expected({ repetition: 2 }));
  vi.stubEnv("SEEDPATH_SEED", "42");
  vi.stubEnv("SEEDPATH_REPETITION", "3");
  expect(valuesOf(start({ env: undefined, repetition: 2 }))).toEqual(expected({ globalSeed: 42, repetition: 3 }));
  const generator = (globalSeed) => new DefaultSeedGenerator({ globalSeed, scheme: "wide" });
  expect(valuesOf(start({ generator }))).toEqual(expected({ scheme: "wide" }));
});

test("keeps the titles that it was given, while a runner's list of open suites moves on", () => {
  const titles = ["a", "b c"];
  const seeded = start({ titles });
  titles.pop();
  expect(valuesOf(seeded)).toEqual(expected());
});

test("asks a function for the titles only when the test's own seeds are read", () => {
  const seeded = start({
    titles() {
      throw new Error("taken");
    },
  });
  expect(seeded.forCase("t").seeds.taskId).toBe("t");
  expect(() => seeded.seed).toThrow("taken");
});

test("our adapters keep the environment that they were loaded in", () => {
  vi.stubEnv("SEEDPATH_SEED", "42");
  const startTest = testStarter({});
  vi.stubEnv("SEEDPATH_SEED", "7");
  expect(valuesOf(startTest({ file: import.meta.url, titles: ["a", "b c"] }))).toEqual(expected({ globalSeed: 42 }));
});

test.for([
  [{ file: "test/test-seeds.test.ts" }, "invalid-options"],
  [{ file: undefined }, "invalid-options"],
  [{ file: `${import.meta.filename}.missing` }, "invalid-options"],
  [{ titles: "a" }, "invalid-options"],
  [{ titles: [] }, "invalid-options"],
  [{ titles: ["a", 1] }, "invalid-options"],
  [{ title: "a" }, "invalid-options"],
  [{ mathRandom: true }, "invalid-options"],
  [{ concurrent: "yes" }, "invalid-options"],
  [{ env: "SEEDPATH_SEED=1" }, "invalid-options"],
  [{ repetition: -1 }, "invalid-repetition"],
  [{ repetition: "1" }, "invalid-repetition"],
])("refuses %j", ([options, name]) => expect(() => start(options)).toThrow(code(name)));

test("a report takes a command's words, and says when no seed was used", () => {
  const seeded = start();
  expect(() => seeded.report("node x.js")).toThrow(code("invalid-options"));
  expect(seeded.report(["node", "a b.js"])).toMatch(
    /used none of its seeds.*Math\.random.*\nReplay: .*node 'a b\.js'/s,
  );
  expect(seeded.seed).toBe(expected().seed);
  expect(seeded.report(["node"])).not.toContain("none of its seeds");
});

test("a report lists the latest seeds that were used, and counts the rest", () => {
  const { forCase, report } = start();
  const seeds = Array.from({ length: 80 }, (_, id) => forCase(id).seed);
  const lines = report(["run"]).split("\n");
  expect([lines[1], lines.at(-2)]).toEqual(["  (30 earlier seeds)", `  case "79": "seed" = ${seeds[79]}`]);
});

test("Math.random is replaced only while a body runs, and the error starts at the call", () => {
  const native = Math.random;
  const { run } = start({ mathRandom: "forbid" });
  expect(Math.random).toBe(native);
  const stack = expect.stringMatching(/^.*called at .*test-seeds\.test\.ts:\d+.*\n +at .*test-seeds\.test\.ts/);
  expect(() => run(() => Math.random())).toThrow(expect.objectContaining({ code: "unseeded-random", stack }));
  expect(Math.random).toBe(native);
});

test("a job in a queue that two tests share gets the values of neither", async () => {
  const waiting = [];
  const draw = () => Math.random();
  // The second test's job is called from the first test's context.
  const first = start({ mathRandom: "seed" }).run(async () => {
    await null;
    waiting.pop()();
  });
  const second = start({ mathRandom: "seed", titles: ["other"] }).run(async () => {
    await new Promise((resolve) => waiting.push(() => resolve(Promise.resolve().then(draw))));
  });
  await expect(second).rejects.toThrow(code("unseeded-random"));
  await first;
});

test("code that no test started gets no value while a test runs", async () => {
  let finish = () => {};
  const body = start({ mathRandom: "seed" }).run(() => new Promise((resolve) => (finish = resolve)));
  expect(() => Math.random()).toThrow("started outside its body");
  finish();
  await body;
});

test.for([
  ["linux", "", "", "posix"],
  ["win32", "", "", "powershell"],
  ["win32", "MINGW64", "", "posix"],
  ["win32", "", "posix", "posix"],
  ["linux", "", "powershell", "powershell"],
])("on %s with MSYSTEM=%s and SEEDPATH_SHELL=%s, commands are for %s", ([platform, system, chosen, shell]) => {
  vi.spyOn(process, "platform", "get").mockReturnValue(platform);
  vi.stubEnv("MSYSTEM", system);
  vi.stubEnv("SEEDPATH_SHELL", chosen);
  expect(chooseShell()).toBe(shell);
});

test("an unknown shell is refused", () => {
  expect(() => start({ env: { SEEDPATH_SHELL: "cmd" } })).toThrow('SEEDPATH_SHELL: "cmd" is not a shell');
});

test.for([
  ["%s %d %i %f", ["a b", 1.5, 2n, -0.25], "a b 1.5 2 -0.25"],
  ["%j %o %p %s", ["a", { n: 1n }, [null], { a: 1 }], '"a" {"n":"1"} [null] {"a":1}'],
  ["%# 100%% %s %s", ["%s"], "3 100% %s %s"],
  ["$id $a.b. $missing $5", [{ id: "eur", a: { b: 2 } }], "eur 2. $missing $5"],
])("a row's title for Bun fills in %s", ([template, row, title]) => expect(rowTitle(template, row, 3)).toBe(title));
