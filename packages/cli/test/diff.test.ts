import { join } from "node:path";
import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";
import { expect, test } from "vitest";
import { runCli, scratchFile } from "./run-cli.js";

function manifest({ paths = ["a", "b"], constants = ["judge"], taskId = "t", ...options } = {}) {
  const task = new DefaultSeedGenerator({ globalSeed: 42, ...options }).forTask(taskId);
  for (const path of constants) task.deriveSeed(path, { perRepetition: false });
  for (const repIndex of [0, 1]) for (const path of paths) task.forRepetition(repIndex).deriveSeed(path);
  return buildManifest([task]);
}

const run = (before, after, ...args) =>
  runCli(["diff", scratchFile("a.jsonl", before), "-", ...args], { input: after });

async function diff(before, after) {
  const { status, stdout } = await run(before, after, "--json");
  return { status, ...JSON.parse(stdout) };
}

test("added and removed seeds are reported, and are no failure", async () => {
  const { status, stdout } = await run(manifest(), manifest({ paths: ["a", "c"], constants: ["judge", "user"] }));
  expect(status).toBe(0);
  expect(stdout).toContain('removed: task "t", repetition 1, path "b"');
  expect(stdout).toContain('added: task "t", constant, path "user"');
  expect(stdout).toContain("3 added, 2 removed, 0 changed, 3 unchanged");
});

test.each([
  [{ globalSeed: 43 }, 5, "global seed 42 -> 43"],
  [{ scheme: "wide" }, 5, "scheme classic -> wide"],
  [{ paths: ["a"], constants: ["judge", "b"] }, 2, "now constant"],
  [{ paths: ["a", "b", "judge"], constants: [] }, 2, "no longer constant"],
])("%j fails and names the cause", async (change, count, cause) => {
  const result = await diff(manifest(), manifest(change));
  expect(result).toMatchObject({ status: 1, added: [], removed: [] });
  expect(result.changed.map((entry) => entry.cause)).toEqual(Array(count).fill(cause));
});

test("compares a plan with MASEval's results, which do not mark constant seeds", async () => {
  const planned = manifest({ taskId: "task_1", paths: ["agents/orchestrator"], constants: ["agents/baseline"] });
  const results = join(import.meta.dirname, "samples/maseval-results.jsonl");
  const { status, stdout } = await runCli(["diff", "-", results, "--json"], { input: planned });
  expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, removed: [], changed: [], unchanged: 4 });
});

test("refuses an empty file, and two runs in one file", async () => {
  expect(await run(manifest(), "")).toMatchObject({ status: 2, stderr: expect.stringContaining("empty") });
  expect(await run(manifest(), manifest() + manifest({ globalSeed: 1 }))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("line 3"),
  });
});
