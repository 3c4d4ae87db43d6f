// What is particular to one runner. The promises that all keep are in runners.integration.test.ts.
import { afterAll, describe, expect, test } from "vitest";
import { createWorkspace, replayCommands, valuesOfName, valuesOfTask } from "./project.js";
import { jest, node, node24, playwright, vitest } from "./runners.js";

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
      `test.for(${JSON.stringify([{ id: first }, { id: second }])})("$id", ({ id }, { forCase }) => {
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
       test("callback", (t, done) => { record(t.name, t.seed); setTimeout(done, 1); });
       describe("late", async () => { await sleep(1); test("t", ({ seed }) => record("late", seed)); });
       test("parent", async () => { await test("child", ({ seed }) => record("child", seed)); });
       hidden("hidden", () => {
         test("own", ({ seed }) => record("own", seed));
         test("case", ({ forCase }) => record("case", forCase("p").seed));
       });`,
    ).run();
    expect(values, output).toEqual({
      callback: named("callback").seed,
      late: named("late", "t").seed,
      child: named("parent", "child").seed,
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
