import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

test("seedParams and seededFetch type-check in each SDK's call", () => {
  const project = join(import.meta.dirname, "fixtures");
  const { status, stdout } = spawnSync("npx", ["--no", "--", "tsc", "-p", project], { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
