// How a user of each runner sets it up and calls it. The files in fixtures/ get one of these headers, so every runner
// runs the same tests under the same names.
import { toolchain } from "../../../tools/toolchains.js";

const GLOBAL_SETUP = "seedpath/testing/global-setup";

const ESM = `
import { appendFileSync } from "node:fs";
import { DefaultSeedGenerator } from "seedpath";
import { fileSeeds } from "seedpath/testing";
const here = import.meta.url;`;

const COMMON_JS = `
const { appendFileSync } = require("node:fs");
const { DefaultSeedGenerator } = require("seedpath");
const { fileSeeds } = require("seedpath/testing");
const here = __filename;`;

export const vitest = {
  name: "Vitest",
  type: "module",
  header: `${ESM}
    import { test, withSeeds } from "seedpath/testing/vitest";
    import { afterEach, aroundEach, beforeEach, describe, test as base } from "vitest";
    const concurrent = test.concurrent;
    const slow = (title, body, declare = test) => declare(title, { timeout: 100 }, body);
    const retried = (title, body) => test(title, { retry: 1 }, body);
    const repeated = (title, body) => test(title, { repeats: 2, retry: 1 }, body);`,
  config: (setUp) => ({
    "vitest.config.js": `export default ${JSON.stringify({ test: setUp ? { globalSetup: GLOBAL_SETUP } : {} })}`,
  }),
  command: () => ["vitest", "run"],
  only: (title) => ["-t", title],
  fromBelow: [],
  reordered: ["--sequence.shuffle", "--sequence.seed=3", "--pool=threads", "--maxWorkers=1", "--no-isolate"],
  parallel: ["--maxWorkers=2"],
  shard: (index) => [`--shard=${index}/2`],
  repeats: [],
};

export const jest = {
  name: "Jest",
  type: "commonjs",
  header: `${COMMON_JS}
    const { test, withSeeds } = require("seedpath/testing/jest");
    const base = globalThis.test;
    const concurrent = test.concurrent;
    const slow = (title, body, declare = test) => declare(title, body, 100);
    const retried = (title, body) => { jest.retryTimes(1); test(title, body); };`,
  config: (setUp) => ({ "jest.config.json": JSON.stringify(setUp ? { globalSetup: GLOBAL_SETUP } : {}) }),
  command: () => ["jest"],
  only: (title) => ["-t", title],
  fromBelow: [],
  reordered: ["--randomize", "--seed=3", "--runInBand"],
  // Jest runs a few quick files in one process unless it has to watch its workers' memory.
  parallel: ["--maxWorkers=2", "--workerIdleMemoryLimit=1GB"],
  shard: (index) => [`--shard=${index}/2`],
};

export const playwright = {
  name: "Playwright",
  type: "commonjs",
  header: `${COMMON_JS}
    const { test, withSeeds } = require("seedpath/testing/playwright");
    const { test: base } = require("@playwright/test");
    const { afterEach, beforeEach, describe } = test;
    const concurrent = test;
    const repeated = test;
    const slow = (title, body, declare = test) =>
      describe(() => { describe.configure({ timeout: 500 }); declare(title, body); });
    const retried = (title, body) => describe(() => { describe.configure({ retries: 1 }); test(title, body); });`,
  config: (setUp) => ({
    "playwright.config.js": `module.exports = ${JSON.stringify({
      testDir: "test",
      projects: [{ name: "a project" }],
      ...(setUp && { globalSetup: GLOBAL_SETUP }),
    })}`,
  }),
  command: () => ["playwright", "test"],
  only: (title) => ["--grep", title],
  fromBelow: ["--config=.."],
  reordered: ["--fully-parallel", "--workers=1", "--shuffle=3"],
  parallel: ["--workers=2"],
  shard: (index) => ["--fully-parallel", `--shard=${index}/2`],
  repeats: ["--repeat-each=3", "--retries=1"],
  refusesTwins: true,
};

export const node = {
  name: "node:test",
  type: "module",
  header: `${ESM}
    import { afterEach, beforeEach, test as base } from "node:test";
    import { describe, test, withSeeds } from "seedpath/testing/node-test";
    const concurrent = test;
    const slow = (title, body, declare = test) => declare(title, { timeout: 100 }, body);`,
  config: () => ({}),
  command: (setUp) => ["node", ...(setUp ? ["--require", GLOBAL_SETUP] : []), "--test"],
  only: (title) => [`--test-name-pattern=${title}`],
  fromBelow: [],
  reordered: ["--test-concurrency=1"],
  parallel: ["--test-concurrency=2"],
  shard: (index) => [`--test-shard=${index}/2`],
};

export const node24 = () => ({
  ...node,
  name: "node:test on Node 24",
  program: toolchain("node24"),
  reordered: ["--test-randomize", "--test-random-seed=3"],
});

/** For runners without shards of their own, where a user hands each machine some of the files. */
const filesOfShard = (index) => [["./test/names.test.js", "./test/deep/other.test.js"][index - 1]];

export const mocha = {
  name: "Mocha",
  type: "module",
  header: `${ESM}
    import { test, withSeeds } from "seedpath/testing/mocha";
    const base = globalThis.it;
    const concurrent = test;
    const slow = (title, body, declare = test) => declare(title, body).timeout(100);
    const retried = (title, body) => test(title, body).retries(1);`,
  config: () => ({}),
  command: (setUp) => ["mocha", "--recursive", ...(setUp ? ["--require", GLOBAL_SETUP] : [])],
  only: (title) => ["--grep", title],
  fromBelow: [],
  reordered: ["test/names.test.js", "test/deep/other.test.js"],
  parallel: ["--parallel", "--jobs=2"],
  shard: filesOfShard,
};

export const bun = () => ({
  name: "bun:test",
  type: "module",
  program: toolchain("bun"),
  header: `${ESM}
    import { afterEach, beforeEach, test as base } from "bun:test";
    import { describe, test, withSeeds } from "seedpath/testing/bun";
    const concurrent = test.concurrent;
    const slow = (title, body, declare = test) => declare(title, body, 100);
    const retried = (title, body) => test(title, body, { retry: 1 });
    const repeated = (title, body) => test(title, body, { repeats: 2 });`,
  config: () => ({}),
  command: (setUp) => ["bun", "test", ...(setUp ? ["--preload", GLOBAL_SETUP] : [])],
  only: (title) => ["-t", title],
  fromBelow: [],
  reordered: ["--randomize", "--seed=3"],
  parallel: ["--concurrent"],
  shard: filesOfShard,
  repeats: [],
});

// With an import of node:fs, Deno's type check would want @types/node among the project's own dependencies.
const DENO = `${ESM.replace(/.*node:fs.*/, "")}
  const appendFileSync = (path, text) => Deno.writeTextFileSync(path, text, { append: true });
  const unsanitized = { sanitizeOps: false, sanitizeResources: false, sanitizeExit: false };
  import { test as topLevel, withSeeds } from "seedpath/testing/deno";
  const base = Deno.test;
  const { afterEach, beforeEach } = Deno.test;
  const slow = (title, body, declare = test) => declare(title, { timeout: 100 }, body);`;

/** Deno has no suites, so here `describe` leaves its tests at the top of the file. */
export const deno = () => ({
  name: "Deno.test",
  type: "module",
  program: toolchain("deno"),
  header: `${DENO}
    const test = Object.assign(topLevel, { skip: topLevel.ignore });
    const describe = (title, body) => body();`,
  /** Here a suite is a test, and what it holds are its steps, which all start at once. */
  headerWithSteps: `${DENO}
    let declare = topLevel;
    const test = (title, body) => declare({ name: title, fn: body, ...unsanitized });
    const concurrent = test;
    const describe = (title, body) => title === "" ? body() : test(title, async (t) => {
      const steps = [];
      declare = (...args) => steps.push(args);
      body();
      await Promise.all(steps.map((args) => t.step(...args)));
    });`,
  config: () => ({}),
  command: () => ["deno", "test", "--no-check", "--allow-read", "--allow-env", "--allow-write"],
  only: (title) => ["--filter", title],
  fromBelow: [],
  reordered: ["--shuffle=3"],
  parallel: ["--parallel"],
  shard: filesOfShard,
});

/** It needs the toolchains. */
export const allRunners = () => [vitest, jest, playwright, node, node24(), mocha, bun(), deno()];
