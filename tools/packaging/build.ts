// Builds the workspaces, then assembles the umbrella package from their output.
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { repositoryRoot } from "../toolchains.js";
import { assembleUmbrella } from "./umbrella.js";

const turbo = createRequire(import.meta.url).resolve("turbo/bin/turbo");
const { status } = spawnSync(process.execPath, [turbo, "run", "build", "--output-logs=errors-only"], {
  cwd: repositoryRoot,
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
  // `npm pack --json` runs this through `prepare`, and its standard output must stay JSON.
  stdio: ["ignore", process.stderr, process.stderr],
});
if (status !== 0) process.exit(status ?? 1);
await assembleUmbrella();
