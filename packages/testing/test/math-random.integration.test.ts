// The option mathRandom in each real runner.
import { DefaultSeedGenerator } from "@seedpath/core";
import { defaultRng } from "@seedpath/random";
import { afterAll, describe, expect, test } from "vitest";
import { createWorkspace, fixture, replayCommands } from "./project.js";
import { allRunners, bun, deno, jest, mocha, node, node24, playwright, vitest } from "./runners.js";
import { taskOf, valuesOfName } from "./values.js";

const workspace = createWorkspace();
afterAll(workspace.remove);

const FILE = "test/x.test.js";
const seedOf = (...titles) =>
  new DefaultSeedGenerator({ globalSeed: 0 })
    .forTask(taskOf([FILE, ...titles]))
    .forRepetition(0)
    .deriveSeed("Math.random");
const drawsOf = (...titles) => {
  const rng = defaultRng(seedOf(...titles));
  return [rng.random(), rng.random()];
};
const first = (...titles) => drawsOf(...titles)[0];
const saying = (text) => expect.stringContaining(text);

const PRELUDE = `const seeding = withSeeds(base, { mathRandom: "seed" });
  const draw = () => { try { return Math.random(); } catch (error) { return error.message; } };`;
const run = (runner, source, options?) => workspace.project(runner, { "x.test.js": PRELUDE + source }, options).run();

describe("mathRandom", { concurrent: true }, () => {
  test.for(allRunners())("in $name gives a test its own values or refuses", async (runner) => {
    const project = workspace.project(runner, { "x.test.js": fixture("math-random.js") });
    const { output, values, records } = await project.run();
    const [one, two] = drawsOf("draws");
    // Playwright starts a new worker after a failure, so nothing is left of the test that timed out.
    const afterTimeout = runner !== playwright && {
      beside: saying('while the test "times out" had been stopped by the runner but had not returned'),
      theirs: saying('by code that the test "times out" left behind'),
    };
    expect(values, output).toEqual({
      hook: true,
      draws: [one, valuesOfName([FILE, "draws"]).draw, two],
      forbids: expect.stringMatching(/called at .*x\.test\.js:\d+.* mathRandom: "forbid"/),
      plain: true,
      "uses the worker": [saying('by code that the test "leaves a worker" left behind'), first("uses the worker")],
      fails: first("fails"),
      "follows a timeout": { ...afterTimeout, after: first("follows a timeout") },
    });
    expect(records.filter(([label, isNative]) => label === "hook" && !isNative)).toEqual([]);
    expect(output).toContain(`"Math.random" = ${seedOf("fails")}`);

    const replay = await project.paste(replayCommands(output).find((line) => line.includes("fails")));
    expect(replay.values, replay.output).toEqual({ hook: true, fails: first("fails") });
  });

  const inConcurrent = saying("in a concurrent test");
  const BOTH = (declare) =>
    `for (const title of ["p", "q"]) ${declare}(title, async () => { await sleep(20); record(title, draw()); await sleep(20); });`;

  test.for([vitest, jest, bun()])(
    "in $name refuses concurrent tests, and reaches rows and modifiers",
    async (runner) => {
      const { output, values } = await run(
        runner,
        `${BOTH("seeding.concurrent")}
       seeding.concurrent.each([["r"], ["s"]])("concurrent %s", async (id) => { await sleep(1); record(id, draw()); });
       seeding.each([["t"], ["u"]])("row %s", async (id) => { await sleep(1); record(id, draw()); });
       withSeeds(test, { mathRandom: "seed" })("on ours", () => record("on ours", draw()));`,
      );
      const [p, q, r, s] = Array(4).fill(inConcurrent);
      expect(values, output).toEqual({ p, q, r, s, t: first("row t"), u: first("row u"), "on ours": first("on ours") });
    },
  );

  test.for([
    [node.name, node, "t.test", "{ concurrency: true }"],
    [node24().name, node24(), "t.test", "{ concurrency: true }"],
    [deno().name, deno(), "t.step", "unsanitized"],
  ])("in %s gives subtests their own values, and refuses those that overlap", async ([, runner, subtest, options]) => {
    const { output, values } = await run(
      runner,
      `seeding("parent", async (t) => {
         const before = draw();
         await ${subtest}("child", () => record("child", draw()));
         record("parent", [before, draw()]);
       });
       seeding("together", ${options}, async (t) => {
         const all = [];
         ${BOTH(`((...args) => all.push(${subtest}(...args)))`)}
         await Promise.all(all);
       });`,
    );
    const [p, q] = Array(2).fill(saying("was running too"));
    expect(values, output).toEqual({ parent: drawsOf("parent"), child: first("parent", "child"), p, q });
  });

  test.for([node, mocha])("in $name lasts until done is called", async (runner) => {
    const { output, values } = await run(
      runner,
      `const native = Math.random;
       afterEach(() => record("restored", Math.random === native));
       seeding("calls back", (_, done) => { setTimeout(() => { record("calls back", draw()); done(); }, 1); });`,
    );
    expect(values, output).toEqual({ "calls back": first("calls back"), restored: true });
  });

  test("in Vitest restarts in a retry, follows extend and for, and leaves a mock alone", async () => {
    const { output, records } = await run(
      vitest,
      `import { vi } from "vitest";
       seeding("retried", { retry: 1 }, () => { record("retried", draw()); throw new Error("on purpose"); });
       seeding.extend({ shop: "open" }).skipIf(false).for(["p"])("row %s", (id, { shop }) => record(shop, draw()));
       seeding("mocks", () => { vi.spyOn(Math, "random").mockReturnValue(0.5); record("mocks", draw()); });
       test("still mocked", () => { record("still mocked", draw()); vi.restoreAllMocks(); });
       seeding("later", () => record("later", draw()));`,
    );
    const retried = ["retried", first("retried")];
    expect(records, output).toEqual([
      retried,
      retried,
      ["open", first("row p")],
      ["mocks", 0.5],
      ["still mocked", 0.5],
      ["later", first("later")],
    ]);
  });

  test("in Playwright keeps a test's line, ignores source maps, and refuses a merged test", async () => {
    const files = {
      "helper.ts": `import { expect } from "@playwright/test";
        export function check(): void {
          expect(new Error().stack).toContain("helper.ts");
        }`,
      [FILE]: `const { test: base, mergeTests } = require("@playwright/test");
        const { withSeeds } = require("seedpath/testing/playwright");
        const test = withSeeds(base, { mathRandom: "seed" }).extend({ shop: "open" });
        const { check } = require("../helper.ts");
        test("located", ({ shop }, { line }) => {
          check();
          console.log("saw", shop, line, Math.random());
        });
        mergeTests(test, base)("merged", () => {});`,
    };
    const { output } = await workspace.project(playwright, {}, { files }).run();
    expect(output).toContain(`saw open 5 ${first("located")}`);
    expect(output).toContain("Call withSeeds on the merged test");
  });
});
