// Needs a POSIX shell, for the redirections that users write.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliPath, scratchFolder } from "./run-cli.js";

const TASKS = "id\nt\n";
const ROW =
  '{"format":1,"scheme":"classic","global_seed":42,"task_id":"t","rep_index":0,"seeds":{"agent":1353160734},"constant_seeds":{}}\n';

function shell(script) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "t.csv"), TASKS);
  const functions = 'seedpath() { "$NODE" "$CLI" "$@"; }; plan() { seedpath plan --seed 42 --path agent "$@"; }';
  const env = { ...process.env, NODE: process.execPath, CLI: cliPath };
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `${functions}; ${script}`], { cwd, env, encoding: "utf8" });
  return { status, stdout, stderr, read: (name) => readFileSync(join(cwd, name), "utf8") };
}

test.for([
  "plan - --out t.csv < t.csv",
  "plan /dev/stdin --out t.csv < t.csv",
  "ln -s t.csv link; plan t.csv --out link",
  "plan t.csv --out /dev/stdout >> t.csv",
  "seedpath conform --known-failures t.csv --junit t.csv",
  "seedpath conform --generator t.csv --junit t.csv",
  "seedpath conform --junit t.csv -- node t.csv",
])("an input is never replaced: %s", (script) => {
  const { status, stderr, read } = shell(script);
  expect([status, read("t.csv")]).toEqual([2, TASKS]);
  expect(stderr).toContain("would replace");
});

test.for([
  "plan t.csv --out /dev/stdout >> log",
  "plan t.csv --out /dev/fd/3 3>> log",
  "ln -s /dev/stdout link; plan t.csv --out link >> log",
  "plan t.csv --out /dev/stdout | cat >> log",
  "mkfifo pipe; cat pipe >> log & plan t.csv --out pipe; wait",
])("an open file or a pipe is written to, not replaced: %s", (script) => {
  const { status, read } = shell(`echo earlier > log; ${script}`);
  expect([status, read("log")]).toEqual([0, `earlier\n${ROW}`]);
});

test("JUnit on standard output is added to a log too", () => {
  const { read } = shell("echo earlier > log; seedpath conform --filter classic/basics --junit /dev/stdout >> log");
  expect(read("log")).toMatch(/^earlier\n[\s\S]*PARTIAL[\s\S]*<testsuites/);
});

test.for([
  ["664", "-rw-rw-r--"],
  ["600", "-rw-------"],
])("a file of mode %s keeps it", ([mode, shown]) => {
  expect(shell(`umask 022; touch out; chmod ${mode} out; plan t.csv --out out; ls -l out`).stdout).toContain(shown);
});

test("a link stays a link, even when its file is yet to be made", () => {
  const { status, read } = shell("ln -s real link; plan t.csv --out link && test -L link");
  expect([status, read("real")]).toEqual([0, ROW]);
});

test.for(["plan t.csv > /dev/full", "plan t.csv | seedpath verify - > /dev/full"])(
  "a full disk is an error: %s",
  (script) => expect(shell(script)).toMatchObject({ status: 2, stderr: expect.stringContaining("ENOSPC") }),
);

test("a write that fails midway leaves the old file and nothing else", () => {
  const { stdout, read } = shell(
    "printf old > out; (ulimit -f 100; plan t.csv --repetitions 100000 --out out); echo $?; ls -A",
  );
  expect([stdout, read("out")]).toEqual(["2\nout\nt.csv\n", "old"]);
});

test("an export that fails midway leaves no file", () => {
  expect(shell("(ulimit -f 40; seedpath vectors export suite); echo $?; find suite -type f").stdout).toBe("2\n");
});

test("an export does not write through a link in a file's place", () => {
  const script = "mkdir spec; ln -s ../elsewhere spec/README.md; seedpath vectors export .; echo $?; ls";
  expect(shell(script).stdout).toBe("2\nspec\nt.csv\n");
});
