// What is particular to one runner. The promises that all keep are in runners.integration.test.ts.
import { afterAll, describe, expect, test } from "vitest";
import { createWorkspace, replayCommands } from "./project.js";
import { bun, deno, jest, mocha, node, node24, playwright, vitest } from "./runners.js";
import { valuesOfName, valuesOfTask } from "./values.js";

const workspace = createWorkspace();
afterAll(workspace.remove);

const projectOf = (runner, source, options?) => workspace.project(runner, { "x.test.js": source }, options);
const named = (...titles) => valuesOfName(["test/x.test.js", ...titles]);
const FAILING = `test("é", ({ seed }) => { record("é", seed); throw new Error("on purpose"); });`;

async function expectReplayed(project, args = [], options = {}) {
  const { output, values } = await project.run(args, options);
  expect(values, output).toEqual({ é: named("é").seed });
  const replay = await project.paste(replayCommands(output)[0]);
  expect([replay.passed, replay.values], replay.output).toEqual([false, values]);
}

test.concurrent.for([vitest, playwright])("$name composes with a user's fixtures, before and after", async (runner) => {
  const { output, values } = await projectOf(
    runner,
    `const own = withSeeds(base.extend({ shop: async ({}, use) => use("open") }))
       .extend({ order: async ({ rng }, use) => use(rng.random()) });
     own("t", ({ shop, order, seed }) => record("t", [shop, order, seed]));`,
  ).run();
  expect(values, output).toEqual({ t: ["open", named("t").draw, named("t").seed] });
});

test.concurrent.for([
  [
    vitest.name,
    vitest,
    "other.config.js",
    (config) => `export default { test: { ...${config}, env: { MAY_RUN: "1" } } }`,
  ],
  [jest.name, jest, "other.config.js", (config) => `module.exports = { ...${config}, globals: { MAY_RUN: 1 } }`],
])("%s replays with the run's --config", async ([, runner, file, wrap]) => {
  const files = { [file]: wrap(`{ globalSetup: "seedpath/testing/global-setup" }`) };
  const guarded = `if (process.env.MAY_RUN ?? globalThis.MAY_RUN) ${FAILING}`;
  await expectReplayed(projectOf(runner, guarded, { files }), ["--config", file]);
});

describe("Vitest", { concurrent: true }, () => {
  test("seeds rows whose long titles are cut to one, and reports each failing row", async () => {
    const [first, second] = ["1", "2"].map((end) => `${"a long dataset id ".repeat(5)}${end}`);
    const { output, values } = await projectOf(
      vitest,
      `import { it } from "seedpath/testing/vitest";
       it.for(${JSON.stringify([{ id: first }, { id: second }])})("$id", ({ id }, { forCase }) => {
         record(id, valuesOf(forCase(id)));
         throw new Error("on purpose");
       });`,
    ).run();
    expect(values, output).toEqual({ [first]: valuesOfTask(first), [second]: valuesOfTask(second) });
    for (const { seed } of Object.values(values)) expect(output).toContain(`"seed" = ${seed}`);
  });

  test("refuses a twin that is selected alone, by its line", async () => {
    const twins = `\ntest("twin", ({ seed }) => record("twin", seed));`.repeat(2);
    const project = workspace.project(
      vitest,
      {},
      {
        files: { "x.test.js": `import { test } from "seedpath/testing/vitest";${twins}` },
      },
    );
    const { output } = await project.run(["x.test.js:2"]);
    expect(output).toContain('more than one test named "twin"');
    expect(output).toContain("1 failed | 1 skipped");
  });

  test("names a file from its own package, in a run of the whole repository", async () => {
    const files = {
      "vitest.config.js": `export default { test: { projects: ["test/*"] } }`,
      "test/shop/package.json": `{ "name": "the shop", "type": "module" }`,
    };
    await expectReplayed(workspace.project(vitest, { "shop/test/x.test.js": FAILING }, { files }));
  });

  test("refuses random when the global set-up is listed as a worker's set-up file", async () => {
    const files = { "vitest.config.js": `export default { test: { setupFiles: "seedpath/testing/global-setup" } }` };
    const { output, records } = await projectOf(vitest, FAILING, { files }).run([], {
      env: { SEEDPATH_SEED: "random" },
    });
    expect(records).toEqual([]);
    expect(output).toContain("needs one process to draw the seed");
  });
});

describe("Jest", { concurrent: true }, () => {
  test("passes the fixtures through each, modifiers and concurrency", async () => {
    const { output, values } = await projectOf(
      jest,
      `test.concurrent.each([["p", 20], ["q", 1]])("one title", async (id, time, { forCase }) => {
         await sleep(time);
         record(id, valuesOf(forCase(id)));
       });
       test.concurrent.each([{ id: "r" }, { id: "s" }])("row $id", async ({ id }, { seed }) => record(id, seed));
       test.each\`\n id \n \${"u"}\n\`("table $id", ({ id }, { seed }) => record(id, seed));
       test.failing("known bug", ({ seed }) => { record("known bug", seed); throw new Error("on purpose"); });
       require("seedpath/testing/jest").it("as it", ({ seed }) => record("as it", seed));
       test.todo("later");
       base("plain", (done) => done());
       test("with done", (fixtures, done) => done());`,
    ).run();
    expect(values, output).toEqual({
      p: valuesOfTask("p"),
      q: valuesOfTask("q"),
      r: named("row r").seed,
      s: named("row s").seed,
      u: named("table u").seed,
      "as it": named("as it").seed,
      "known bug": named("known bug").seed,
    });
    expect(output).toContain("no done callback");
    expect(replayCommands(output)).toEqual([expect.stringContaining("with done")]);
  });

  test("works in jsdom", async () => {
    await expectReplayed(
      projectOf(jest, FAILING, {
        files: { "jest.config.json": `{ "testEnvironment": "jsdom" }` },
      }),
    );
  });

  test.for([
    ["NODE_OPTIONS", ["jest"], { NODE_OPTIONS: "--experimental-vm-modules" }],
    ["a flag", ["node", "--experimental-vm-modules", "../node_modules/jest/bin/jest.js"], {}],
  ])("works without globals, and with ES modules enabled by %s", async ([, command, env]) => {
    const header = `import { appendFileSync } from "node:fs";
      import { test as base } from "@jest/globals";
      import { withSeeds } from "seedpath/testing/jest";
      const test = withSeeds(base);`;
    const files = { "jest.config.json": `{ "injectGlobals": false, "transform": {} }` };
    const project = projectOf({ ...jest, type: "module", header, command: () => command }, FAILING, { files });
    await expectReplayed(project, [], { env });
  });
});

test.concurrent("Playwright names a shared, tagged test after the file that declares it", async () => {
  const shared = `module.exports = (test, body) => test("é", { tag: "@slow" }, body);`;
  const source = `require("../shared.js")(test, ({ seed }) => { record("é", seed); throw new Error("on purpose"); });`;
  await expectReplayed(projectOf(playwright, source, { files: { "shared.js": shared } }));
});

describe.each([node, node24()])("$name", { concurrent: true }, (runner) => {
  test("keeps the context, done and subtests, and refuses a suite that it cannot see", async () => {
    const { output, values } = await projectOf(
      runner,
      `import { describe as hidden } from "node:test";
       import { it } from "seedpath/testing/node-test";
       test("callback", (t, done) => { record(t.name, t.seed); setTimeout(done, 1); });
       describe("late", async () => { await sleep(1); test("t", ({ seed }) => record("late", seed)); });
       test("parent", async () => { await test("child", ({ seed }) => record("child", seed)); });
       test("outer", (t) => t.test("inner", ({ seed }) => record("inner", seed)));
       describe({ name: "by options" }, () => it({ name: "t" }, ({ seed }) => record("by options", seed)));
       test("replaced", { name: "renamed", fn: ({ seed }) => record("renamed", seed) });
       withSeeds(test)("on ours", ({ seed }) => record("on ours", seed));
       hidden("hidden", () => {
         test("own", ({ seed }) => record("own", seed));
         test("case", ({ forCase }) => record("case", forCase("p").seed));
       });`,
    ).run();
    expect(values, output).toEqual({
      callback: named("callback").seed,
      late: named("late", "t").seed,
      child: named("parent", "child").seed,
      inner: named("outer", "inner").seed,
      "by options": named("by options", "t").seed,
      renamed: named("renamed").seed,
      "on ours": named("on ours").seed,
      case: valuesOfTask("p").seed,
    });
    expect(output).toContain("Import both describe and test from seedpath/testing/node-test");
  });

  test("replays with the run's loaders", async () => {
    const files = { "loader.js": "globalThis.loaded = true;" };
    await expectReplayed(projectOf(runner, `if (globalThis.loaded) ${FAILING}`, { files }), [
      "--import",
      "./loader.js",
    ]);
  });

  test("refuses random when only the workers load the global set-up", async () => {
    const args = ["--import", "seedpath/testing/global-setup"];
    const { output, records } = await projectOf(runner, FAILING).run(args, { env: { SEEDPATH_SEED: "random" } });
    expect(records).toEqual([]);
    expect(output).toContain("needs one process to draw the seed");
  });
});

test.concurrent.for([bun(), deno()])(
  "the node:test adapter under $name gives Node's seeds and true reports",
  async (runner) => {
    const passing = 'describe("s", () => { test("t", (t) => record(t.seeds.taskId, t.seed)); });';
    const files = {
      "a.test.js": `${passing} test("fails", (t) => { record("fails", t.seed); throw new Error("on purpose"); });`,
      "b.test.js": passing,
    };
    const project = workspace.project({ ...runner, header: node.header }, files);
    const [{ output, values }, onNode] = await Promise.all([project.run(), workspace.project(node, files).run()]);
    expect([Object.keys(values).length, values]).toEqual([3, onNode.values]);
    expect(output.match(/Replay: /g)).toHaveLength(1);
    const replayed = await project.paste(replayCommands(output)[0]);
    expect([replayed.passed, replayed.values.fails]).toEqual([false, values.fails]);
  },
);

describe("Mocha", { concurrent: true }, () => {
  test("keeps this, done and only, and reports every kind of failure", async () => {
    const { output, values } = await projectOf(
      mocha,
      `import assert from "node:assert";
       import { it } from "seedpath/testing/mocha";
       beforeEach(function () { this.shop = "open"; });
       it.only("context", function ({ seed }) { this.timeout(5000); record(this.shop, seed); });
       it.only("skips", function () { this.skip(); });
       it.only("diff", () => assert.deepStrictEqual([1], [2]));
       it.only("text", () => { throw "on purpose"; });
       it.only("calls back", (_, done) => done(new Error("on purpose")));
       it.only("uncaught", (_, done) => { setTimeout(() => { throw new Error("on purpose"); }); });
       it.only("twin", ({ seed }) => record("twin", seed));
       it("twin", () => {});
       it("pending");`,
    ).run();
    expect(values, output).toEqual({ open: named("context").seed });
    const failed = replayCommands(output).map((line) => /'\^(.*)\$'$/.exec(line)[1]);
    expect(failed.sort()).toEqual(["calls back", "diff", "text", "twin", "uncaught"]);
  });

  test("names each test after its own file when files share one withSeeds", async () => {
    const shared = `import { withSeeds } from "seedpath/testing/mocha"; export const own = withSeeds(it);`;
    const source = (label) => `import { own } from "../shared.js"; own("t", ({ seed }) => record("${label}", seed));`;
    const tests = { "a.test.js": source("a"), "x.test.js": source("x") };
    const { output, values } = await workspace.project(mocha, tests, { files: { "shared.js": shared } }).run();
    expect(values, output).toEqual({ a: valuesOfName(["test/a.test.js", "t"]).seed, x: named("t").seed });
  });

  test.for([
    ["in one process", []],
    ["in workers", ["--parallel", "--jobs=2", "--require", "seedpath/testing/global-setup"]],
  ])("replays with the run's flags %s", async ([, flags]) => {
    const files = { "a.js": "globalThis.a = true;", "b.js": "globalThis.b = true;" };
    const project = projectOf(mocha, `if (globalThis.a && globalThis.b && globalThis.suite) ${FAILING}`, { files });
    await expectReplayed(project, ["-r", "./a.js", "--import=./b.js", "--ui", "tdd", ...flags]);
  });
});

describe("Bun", { concurrent: true }, () => {
  test("follows rows, modifiers and late suites, and reports only what failed", async () => {
    const { output, values } = await projectOf(
      bun(),
      `import { it } from "seedpath/testing/bun";
       await sleep(1);
       it.each([{ id: "p" }])("row $id", ({ id }, { seed }) => record(id, seed));
       describe.each([["q", 1]])("suite %s", (id) => test.if(true)("t", ({ seed }) => record(id, seed)));
       describe("late", async () => { await sleep(5); test("t", { timeout: 5000 }, ({ seed }) => record("late", seed)); });
       describe("", () => describe("next", () => test("fails", () => { throw new Error("on purpose"); })));
       test.skipIf(true)("skipped", () => record("skipped", true));
       test.todo("later");
       test.failing("known bug", () => { throw new Error("on purpose"); });
       test.failing("fixed bug", () => {});
       test.concurrent("too slow", () => sleep(300), 20);
       test.concurrent("beside it", () => sleep(1));
       test("uncaught", () => new Promise(() => setTimeout(() => { throw new Error("on purpose"); })));`,
    ).run();
    expect(values, output).toEqual({
      p: named("row p").seed,
      q: named("suite q", "t").seed,
      late: named("late", "t").seed,
    });
    const failed = replayCommands(output).map((line) => /'\^(.*)\$'$/.exec(line)[1]);
    expect(failed).toEqual(["next fails", "fixed bug", "too slow", "uncaught"]);
  });

  test.for([
    ["ES modules", bun(), `import { describe as hidden } from "bun:test";`, 2],
    [
      "CommonJS",
      { ...bun(), type: "commonjs", header: `const { appendFileSync } = require("node:fs");` },
      `const { describe: hidden } = require("bun:test"); const { describe, test } = require("seedpath/testing/bun");`,
      1,
    ],
  ])("refuses a suite that it cannot see, in %s, and takes no rerun for a twin", async ([, runner, imports, runs]) => {
    const { output, records } = await projectOf(
      runner,
      `${imports}
       const declare = (title) => test(title, ({ seed }) => record(title, seed));
       hidden("a", () => declare("tail call"));
       hidden("b", () => ["in a loop"].forEach(declare));
       hidden("c", async () => { await sleep(1); describe("ours", () => { declare("within ours"); }); });
       describe("ours", () => hidden("d", () => { declare("within theirs"); }));
       hidden("e", () => test("case", ({ forCase }) => record("case", forCase("p").seed)));
       ["top"].forEach(declare);`,
    ).run([`--rerun-each=${runs}`]);
    const once = [
      ["case", valuesOfTask("p").seed],
      ["top", named("top").seed],
    ];
    expect(records, output).toEqual(Array(runs).fill(once).flat());
    expect(output).toContain("Import both describe and test from seedpath/testing/bun");
  });
});

test.concurrent("Deno takes every form of a test, reports a step, and replays with no more permissions", async () => {
  const project = projectOf(
    deno(),
    `const seen = (title) => (t) => record(title, t.seed);
     test({ name: "definition", fn: seen("definition") });
     test({ name: "options" }, seen("options"));
     test(function named(t) { seen("named")(t); });
     test("line\\nend", { ignore: false }, seen("line end"));
     test("confined", { permissions: "none" }, ({ seed }) => { throw new Error("confined to " + seed); });
     test("parent", async (t) => {
       await t.step({ name: "step", fn(step) { seen("step")(step); throw new Error("on purpose"); } });
       for (const twin of ["first", "second"]) await t.step("twin", seen(twin));
     });`,
  );
  const flags = "--allow-read=. --allow-env=SEEDPATH_SEED,SEEDPATH_REPETITION";
  const { output, values } = await project.paste(`deno test --no-check --allow-write ${flags},RECORDS`);
  expect(values, output).toEqual({
    ...Object.fromEntries(["definition", "options", "named"].map((title) => [title, named(title).seed])),
    "line end": named("line\nend").seed,
    step: named("parent", "step").seed,
    first: named("parent", "twin").seed,
  });
  expect(output).toContain('more than one test named "parent" > "twin"');
  const lineFor = (title) => `SEEDPATH_SEED=0 deno test --allow-write ${flags} test/x.test.js --filter '/^${title}$/'`;
  expect(replayCommands(output)).toEqual(["confined", "parent"].map(lineFor));
  expect((await project.paste(lineFor("confined"))).output).toContain(`confined to ${named("confined").seed}`);
});
