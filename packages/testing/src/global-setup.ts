import { randomInt } from "node:crypto";
import { MOCHA_FLAGS, pickFlags, RUNNER_FLAGS } from "./replay.js";

function setUp(flags: Record<string, string | null>): void {
  process.env[RUNNER_FLAGS] = JSON.stringify(pickFlags(process.argv.slice(2), flags));
  if (process.env.SEEDPATH_SEED !== "random") return;
  process.env.SEEDPATH_SEED = String(randomInt(2 ** 31));
  process.stderr.write(`seedpath: this run has SEEDPATH_SEED=${process.env.SEEDPATH_SEED}\n`);
}

/** For a runner's `globalSetup`: turns `SEEDPATH_SEED=random` into one seed that every worker inherits. */
export default function globalSetup(): void {
  setUp({ config: "c", root: "r", rootDir: null });
}

/** For `mocha --require`, which calls this before it loads the tests. Its own global set-up comes after them. */
export function mochaHooks(): object {
  if (!process.env.MOCHA_WORKER_ID) setUp(MOCHA_FLAGS);
  return {};
}

// Node 20 has no global set-up, but `node --require` loads this module in the process that starts the test files.
// Only that process has --test, so a worker that loads the module draws nothing.
if (process.execArgv.includes("--test")) globalSetup();
// `bun test --preload` loads it in the one process that runs all files, or else in each worker of --parallel.
else if (process.versions.bun && !process.env.BUN_TEST_WORKER_ID) globalSetup();
