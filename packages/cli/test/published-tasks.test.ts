// Small files in the shapes that benchmarks publish, through the command itself.
import { gzipSync } from "node:zlib";
import { contentId } from "@seedpath/core";
import { split } from "shlex";
import { expect, test } from "vitest";
import { parquet } from "./read-tasks.js";
import { runCli, scratchFile } from "./run-cli.js";

const FILES = {
  "broken-line.csv": "id,prompt,answer\nb,First line\nsecond line,5\n",
  "config.yaml": "# two cases\ntests:\n  - id: y1\n  - id: y2\n",
  "header-as-task.csv": "prompt,expected\nSay one,one\nSay two,two\n",
  "headerless.csv": "What is 2+2?,3,4,B\nWhat is 3+3?,6,7,A\nWhat is 4+4?,8,9,A\n",
  "list.yaml": "- id: y1\n- id: y2\n",
  "no-id.jsonl": ["Is snow cold?", "Is rain wet?"]
    .map((question) => `{"input": [{"role": "user", "content": "${question}"}], "target": "yes"}\n`)
    .join(""),
  "repeated-question.csv": "question,A,B,answer\nWhich is larger?,3,5,B\nWhich is larger?,9,2,A\n",
  "stray-quotes.tsv": 'id\tprompt\na\t"Hello\nb\tplain\nc\tfive inches is 5"\nd\tx\n',
  "suite.json": '{"id":"suite","tasks":[{"id":"a"},{"id":"b"}]}\n',
  "tasks.jsonl.gz": gzipSync('{"task_id":"sum/0"}\n{"task_id":"sum/1"}\n'),
  "tasks.parquet": parquet("tasks"),
  "trailing-space.csv": 'Topic,Question\nsky,Why is it blue?\nsea,"Why is it salty? "\n',
  "wrapped.json":
    '{"notice": "made up", "examples": [{"id": "w1", "input": "Name a colour."}, {"id": "w2", "input": "Name a tree."}]}',
};

async function plan(path, flags) {
  const { status, stdout, stderr } = await runCli(["plan", path, "--seed", "1", "--path", "p", ...split(flags)]);
  const rows = stdout.split("\n").filter(Boolean);
  return { status, ids: rows.map((row) => JSON.parse(row).task_id), stderr };
}

const quiet = (ids) => ({ status: 0, ids, stderr: "" });

test.each([
  ["config.yaml", "", ["y1", "y2"]],
  ["list.yaml", "", ["y1", "y2"]],
  ["tasks.jsonl.gz", "--id-prefix he/", ["he/sum/0", "he/sum/1"]],
  ["tasks.parquet", "", ["x1", "x2"]],
  ["wrapped.json", "", ["w1", "w2"]],
  [
    "repeated-question.csv",
    "--id-from question,A --id-from B",
    [contentId("Which is larger?", "3", "5"), contentId("Which is larger?", "9", "2")],
  ],
])("%s %s", async (name, flags, ids) => expect(await plan(scratchFile(name, FILES[name]), flags)).toEqual(quiet(ids)));

const byContent = (...rows) => rows.map((row) => contentId(...[row].flat()));
const asked = (question) => `[{"content":"${question}","role":"user"}]`;
const larger = byContent(["Which is larger?", "3", "5", "B"], ["Which is larger?", "9", "2", "A"]);
const whys = byContent("Why is it blue?", "Why is it salty? ");

test.each([
  ["header-as-task.csv", "", 2, byContent("Say one", "Say two")],
  ["headerless.csv", "", 2, byContent("What is 2+2?", "What is 3+3?", "What is 4+4?")],
  ["no-id.jsonl", "", 2, byContent(asked("Is snow cold?"), asked("Is rain wet?"))],
  ["repeated-question.csv", "", 2, larger],
  ["repeated-question.csv", "--id-from question", 2, larger],
  ["trailing-space.csv", "--id-field Question", 2, whys],
  ["stray-quotes.tsv", "", 0, ["a", "b", "c", "d"]],
  ["suite.json", "", 0, ["a", "b"]],
])("%s %s gives the right tasks with the flags that end its message", async (name, flags, status, ids) => {
  const path = scratchFile(name, FILES[name]);
  const first = await plan(path, flags);
  expect(first.status).toBe(status);
  expect(await plan(path, /.* pass (--.*)\n$/.exec(first.stderr)[1])).toEqual(quiet(ids));
});

test.each([
  ["broken-line.csv", "", /line 2, the header has 3 cells and this row has 2.*line break/],
  ["header-as-task.csv", "--format lines", /"prompt,expected" looks like a row of a table/],
  ["headerless.csv", "--id-field 'What is 2+2?'", /looks like a task.*--no-header/],
  ["trailing-space.csv", "--id-field Question --id-field Topic", /"Topic" replaces "Question".*--id-from/],
])("%s %s keeps its result, and names the doubt", async (name, flags, warning) => {
  const { status, stderr } = await plan(scratchFile(name, FILES[name]), flags);
  expect([status, stderr]).toEqual([0, expect.stringMatching(warning)]);
});

test.each(["--id-from a --id-field b", "--id-from a,,b", "--id-from ''"])("%s is bad usage", async (flags) => {
  const { status, stderr } = await plan("-", flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--id-from")]);
});
