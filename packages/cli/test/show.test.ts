import { join } from "node:path";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { formatTable } from "../src/table.js";
import { runCli } from "./run-cli.js";

const row = (task_id, rep_index, seeds, more = {}) =>
  `${JSON.stringify({ format: 1, scheme: "classic", global_seed: 42, task_id, rep_index, seeds, constant_seeds: { judge: 9 }, ...more })}\n`;
const input = row("a", 1, { solver: 2 }) + row("b\x1b", 0, { "x\n": 3 }) + row("a", 0, { solver: 1 });

test("a manifest is a tree, with each task's rows together and its constant seeds once", async () => {
  const other = row("a", 0, {}, { global_seed: 7, constant_seeds: {} });
  expect(await runCli(["show", "-"], { input: input + other })).toEqual({
    status: 0,
    stderr: "",
    stdout: `Global seed 42 (classic)
task "a"
├─ constant
│  └─ judge   9
├─ repetition 0
│  └─ solver  1
└─ repetition 1
   └─ solver  2
task "b\\u001b"
├─ constant
│  └─ judge    9
└─ repetition 0
   └─ x\\u000a  3
Global seed 7 (classic)
task "a"
└─ repetition 0
`,
  });
});

test("--task keeps only the named tasks, and refuses one that is not there", async () => {
  const [one, missing] = await Promise.all([
    runCli(["show", "-", "--task", "a"], { input }),
    runCli(["show", "-", "--task", "a", "--task", "c"], { input }),
  ]);
  expect(one.stdout.match(/^task.*/gm)).toEqual(['task "a"']);
  expect(missing).toEqual({ status: 2, stdout: "", stderr: 'error: standard input: it has no task "c".\n' });
});

test("a call log shows each call, and what became of it", async () => {
  const { stdout } = await runCli(["show", join(import.meta.dirname, "../../audit/test/samples/calls-1.jsonl")]);
  expect(stdout).toMatch(/solver +1185103928\n.*solver\/turn\/1 +443144064 \(failed\)\n.*solver\/turn\/1 +443144064\n/);
});

test("a table fits 80 columns, and neither loses text nor splits a seed", () => {
  const [id, seed] = ["\u6f22".repeat(60), "9007199254740991"];
  const table = formatTable(
    ["", "Task", "Repetition", "Path", "Seed"],
    [["changed", id, 0, "agents/solver/turn/12/sample/3", `${seed} -> ${seed} (the global seed changed)`]],
  );
  expect(Math.max(...table.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(80);
  expect([table.match(/\u6f22/g).length, table.split(seed).length]).toEqual([60, 3]);
});

test("an unknown flag is reported before a missing one", async () => {
  const results = await Promise.all([
    runCli(["derive", "--sed", "42", "--task", "t", "a"]),
    runCli(["recordings", "prune", "folder", "--kep", "log"]),
    runCli(["derive", "--task", "t", "--constant", "a"]),
  ]);
  expect(results.map(({ status, stderr }) => [status, stderr.split("\n")[0]])).toEqual([
    [2, "error: unknown option '--sed'"],
    [2, "error: unknown option '--kep'"],
    [2, "error: required option '--seed <integer>' not specified"],
  ]);
});
