import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("synchronous code gets plain results and asynchronous code promises, without casts", () => {
  const tsc = join(import.meta.dirname, "../../../node_modules/typescript/bin/tsc");
  const args = [tsc, "-p", join(import.meta.dirname, "fixtures")];
  expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({ stdout: "", status: 0 });
});
