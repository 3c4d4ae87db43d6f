import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";

test("the SDK tests pass with the current majors on Node 24", () => {
  const vitest = join(repositoryRoot, "node_modules/vitest/vitest.mjs");
  const config = join(import.meta.dirname, "current-sdks/vitest.config.ts");
  const env = { ...process.env, NO_COLOR: "1" };
  const { status, stdout, stderr } = spawnSync(toolchain("node24"), [vitest, "run", "--config", config], {
    encoding: "utf8",
    env,
  });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout).toMatch(/Test Files +8 passed \(8\)/);
});
