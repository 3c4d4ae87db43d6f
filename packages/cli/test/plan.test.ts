import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, watch } from "node:fs";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";
import { expect, test } from "vitest";
import { cliPath, runCli, scratchFile } from "./run-cli.js";

const plan = (input, ...args) => runCli(["plan", "-", "--seed", "42", ...args], { input });
const longPlan = () => [
  cliPath,
  "plan",
  scratchFile("t.txt", "a\nb\n"),
  "--seed",
  "1",
  "--repetitions",
  "100000",
  "--path",
  "p",
];

test("equals the manifest of a live run, but keeps the input's order", async () => {
  function live(taskId) {
    const task = new DefaultSeedGenerator({ globalSeed: 42 }).forTask(taskId);
    task.deriveSeed("judge", { perRepetition: false });
    for (const repIndex of [0, 1]) for (const path of ["x", "y"]) task.forRepetition(repIndex).deriveSeed(path);
    return buildManifest([task]);
  }
  const result = await plan("b\na\n", "--repetitions", "2", "--path", "y", "--path", "x", "--constant", "judge");
  expect(result).toEqual({ status: 0, stdout: live("b") + live("a"), stderr: "" });
});

test("names a collision, which wide does not have", async () => {
  const args = ["task_5584\ntask_24175\n", "--path", "agent", "--constant", "judge"];
  const { status, stderr } = await plan(...args);
  expect(status).toBe(0);
  expect(stderr).toContain("--scheme wide");
  expect(stderr).toContain(
    '293499261: task "task_5584", repetition 0, path "agent" and task "task_24175", repetition 0, path "agent"',
  );
  expect((await plan(...args, "--scheme", "wide")).stderr).toBe("");
});

test("warns of ids that saving the file may have changed, and uses them as they are", async () => {
  const { status, stdout, stderr } = await plan(
    'id\ncafe\u0301\n1.23457E+19\n7.0\n="007"\nt1;\nTotal\nx\ufffd\n',
    "--path",
    "p",
  );
  expect([status, stdout.includes('"cafe\u0301"')]).toEqual([0, true]);
  expect(stderr).toMatch(/rounded.*\n.*float.*\n.*formula.*\n.*delimiter.*\n.*totals.*\n.*decoded wrongly.*\n.*NFC/);
});

test("bad input leaves the old file, and its control characters stay off the terminal", async () => {
  const out = scratchFile("seeds.jsonl", "old");
  const { status, stderr } = await plan("a\x1b[2J\u009b\na\x1b[2J\u009b\n", "--path", "p", "--out", out);
  expect([status, readFileSync(out, "utf8")]).toEqual([2, "old"]);
  expect(stderr).toContain('standard input: line 2: duplicate id "a\\u001b[2J\\u009b"');
});

test("a kill while writing leaves the old file whole", async () => {
  const out = scratchFile("seeds.jsonl", "old");
  const watcher = watch(dirname(out));
  // The long path is on every line, which keeps the command writing for far longer than the kill takes.
  const args = [...longPlan(), "--constant", "x".repeat(4000), "--out", out];
  const child = spawn(process.execPath, args, { stdio: "ignore" });
  await once(watcher, "change");
  child.kill("SIGKILL");
  watcher.close();
  expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
  expect(readFileSync(out, "utf8")).toBe("old");
});

test("a closed pipe is no crash", async () => {
  const child = spawn(process.execPath, [...longPlan(), "--scheme", "wide"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test("refuses to replace the task file, to plan nothing, or to plan too much", async () => {
  const tasks = scratchFile("t.txt", "a\n");
  const many = Array.from({ length: 101 }, (_, index) => index).join("\n");
  const results = await Promise.all([
    runCli(["plan", tasks, "--seed", "1", "--path", "p", "--out", tasks]),
    plan("a\n", "--path", "p", "--out", `${tasks}.folder/`),
    plan("a\n"),
    plan(many, "--path", "p", "--repetitions", "1000000"),
    runCli(["plan", `${tasks}.missing`, "--seed", "1", "--path", "p"]),
  ]);
  const messages = ["would replace the task file", "it is a folder", "--path", "limit", "no such file"];
  expect(results).toEqual(
    messages.map((message) => ({ status: 2, stdout: "", stderr: expect.stringContaining(message) })),
  );
});

test("warns of a path that no LLM call has, and plans it as it is", async () => {
  const { stdout, stderr } = await plan("a\n", "--path", "agent/turn/0/sample/10", "--path", "agent/turn/10");
  expect(stdout).toContain('"agent/turn/0/sample/10":');
  expect(stderr).toMatch(/^warning: .* so it uses "agent\/sample\/10" and never .*\n$/);
});
