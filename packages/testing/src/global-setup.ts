import { randomInt } from "node:crypto";
import { pickFlags, RUNNER_FLAGS } from "./replay.js";

/** For a runner's `globalSetup`: turns `SEEDPATH_SEED=random` into one seed that every worker inherits. */
export default function globalSetup(): void {
  const configuration = pickFlags(process.argv.slice(2), { config: "c", root: "r", rootDir: null });
  process.env[RUNNER_FLAGS] = JSON.stringify(configuration);
  if (process.env.SEEDPATH_SEED !== "random") return;
  process.env.SEEDPATH_SEED = String(randomInt(2 ** 31));
  process.stderr.write(`seedpath: this run has SEEDPATH_SEED=${process.env.SEEDPATH_SEED}\n`);
}

// Node 20 has no global set-up, but `node --require` loads this module in the process that starts the test files.
// Only that process has --test, so a worker that loads the module draws nothing.
if (process.execArgv.includes("--test")) globalSetup();
