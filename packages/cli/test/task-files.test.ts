import { lineBatches } from "@seedpath/audit/internal";
import { describe, expect, test } from "vitest";
import { readTaskIds } from "../src/tasks/read-task-ids.js";
import { scratchFile } from "./run-cli.js";

const read = (name, content, options = {}) => readTaskIds(scratchFile(name, content), options, () => {});

describe("gives the clean file's ids", () => {
  const ids = ["007", "12345678901234567890", "caf\u00e9"];
  const [a, b, c] = ids;
  test.each([
    ["JSON Lines", "t.jsonl", `{"id":"${a}"}\n{"id":${b}}\n{"x":{"id":1},"id":"caf\\u00e9"}`],
    [
      "JSON Lines from Windows",
      "t.JSONL",
      `\ufeff{"Task_ID":"${a}"}\r\n\r\n{"Task_ID":${b}}\r\n{"Task_ID":"${c}"}\r\n`,
    ],
    [
      "JSON Lines from Python",
      "t.json",
      `{"id":"${a}","s": NaN}\n{"s":[-Infinity],"id":${b}}\n{"q":"a\u2028: NaN","id":"${c}"}\n`,
    ],
    [
      "a JSON array",
      "t.json",
      `\n[\n {"instance_id":"${a}","t":[{"id":2}]},\n {"instance_id":${b}},\n {"instance_id":"${c}"}\n]\n`,
    ],
    ["a JSON array of ids", "t", `["${a}",${b},"${c}"]`],
    ["CSV", "t.csv", `q,id\nx,${a}\ny,${b}\nz,${c}\n`],
    ["CSV from Excel", "T.CSV", `\ufeff ID ;q\r\n${a};"a,b"\r\n;\r\n${b};1,5\r\n\r\n${c};z;\r\n`],
    ["CSV with mixed line ends", "t.csv", `id,q\r${a},x\n${b},y\r\n${c},z`],
    ["CSV with quoted line breaks", "t.csv", `\n"id","q"\r\n"${a}","""x""\r\ny,z"\r\n${b},5" nail\r\n${c},"\r\n"`],
    ["CSV without trailing empty cells", "t.csv", `id,q,note\n${a},x\n${b},y,n\n${c},z\n`],
    ["a single column", "t.csv", `id\n${ids.join("\n")}\n`],
    ["TSV with quoted line breaks", "t.tsv", `q\tid\n"a\nb\tc"\t${a}\n"Hi", he said\t${b}\nx,y\t${c}\n`],
    ["a table without an extension", "t", `id\tq\n${a}\tx\n${b}\ty\n${c}\tz\n`],
    ["one id a line", "t.txt", `\ufeff${a}\r\n\r\n${b}\r\n${c}`],
  ])("%s", async (_name, file, content) => expect(await read(file, content)).toEqual(ids));
});

test("--id-field and --format settle what is ambiguous", async () => {
  expect(await read("t.csv", "id,task_id,ID\n1,a,x\n", { idField: "TASK_id" })).toEqual(["a"]);
  expect(await read("t.csv", "id,task_id,ID\n1,a,x\n", { idField: "ID" })).toEqual(["x"]);
  expect(await read("t.jsonl", '{"__proto__":" a "}', { idField: "__proto__" })).toEqual([" a "]);
  expect(await read("t.csv", "[1,2]\nid\n", { format: "lines" })).toEqual(["[1,2]", "id"]);
});

describe("names the cause", () => {
  test.each([
    ["t.jsonl", '{"id":"a"}\n\n{"name":"b","q":1}', /line 3: there is no field id.*"name", "q"/],
    ["t.jsonl", '{"id":"a","task_id":"b"}', /line 1: the id could be "id" or "task_id".*--id-field/],
    ["t.jsonl", '{"id":"a","id":"b"}', /Rename all but one/],
    ["t.jsonl", '{"id":7}\n{"id":"7"}', /line 2: duplicate id "7", first seen on line 1/],
    ["t.jsonl", '{"id":1.0}', /line 1: the id is "1.0"/],
    ["t.jsonl", '{"id":true}', /line 1: the id is "true"/],
    ["t.jsonl", '{"id": NaN}', /line 1: the id is null/],
    ["t.jsonl", '{"id":{"a":1}}', /an object or an array/],
    ["t.jsonl", '{"id":"\\ud800"}', /lone surrogate/],
    ["t.jsonl", '{"id":"a"}\n{"id":"b', /line 2: this is not JSON/],
    ["t.jsonl", '{"id":"a"}{"id":"b"}', /line 1: this is not JSON/],
    ["t.jsonl", `{"id":"${"x".repeat(4097)}"}`, /the limit is 4096/],
    ["t.json", "[".repeat(100_000), /nested deeper/],
    ["t.json", '[\n{"id":"a"},\n{"id":""}\n]', /line 3: the id is empty/],
    ["t.json", "[]", /no tasks/],
    ["t.csv", "", /no tasks/],
    ["t.csv", 'id,q\r\na,"x\r\ny"\r\n\r\n,z\r\n', /line 5: the id is empty/],
    ["t.csv", "name;question\na;b\n", /"name", "question"/],
    ["t.csv", "My tasks,\nid,q\na,b\n", /line 1: .*title above the header/],
    ["t.csv", "q,id\nwho, me,a\n", /line 2: the header has 2 cells and this row has 3/],
    ["t.csv", "id,q\na,b\nTotal: 1\n", /line 3: the header has 2 cells and this row has 1/],
    ["t.csv", "id,q\na,b\nid,q\nc,d\n", /line 3: the header appears again/],
    ["t.csv", "q,id\nx, a\n", /line 2: the id " a" has spaces/],
    ["t.csv", 'id,q\na,"open\nb,c\n', /Quote Not Closed/],
    ["t.tsv", 'id\tq\na\t"open\nb\tsay "hi" now\n', /line 2: a cell opens with a quote/],
    ["t.csv", Buffer.from("id\ncaf\u00e9\n", "latin1"), /not UTF-8/],
    ["t.csv", Buffer.from("id\na\n", "utf16le"), /UTF-16/],
    ["t.txt", "Export\nid,q\na,b\n", /line 2: "id,q" looks like a header/],
    ["t.txt", "name,q\na,b\n", /looks like a row of a table/],
    ["t.txt", "Task ID\nt1\n", /looks like a heading/],
    ["t.txt", "a\u200e\n", /line 1: .*invisible/],
    ["t.txt", "My tasks\na\nb\n", /looks like a title/],
    ["t.txt", 'Export\n{"id":"a"}\n', /looks like JSON/],
    ["t.txt", "a\n\ufeffb\n", /line 2: .*invisible/],
  ])("%s, case %#", async (file, content, message) => expect(read(file, content)).rejects.toThrow(message));
});

test("counts lines rightly when CRLF is split between chunks", async () => {
  const found = [];
  for await (const lines of lineBatches(["a\r", "\nb", "c\r", "d"])) found.push(...lines);
  expect(found).toEqual([
    { line: 1, text: "a" },
    { line: 2, text: "bc" },
    { line: 3, text: "d", isUnfinished: true },
  ]);
});

test("refuses an endless line", async () => {
  const chunk = "x".repeat(2 ** 20);
  function* endless() {
    for (;;) yield chunk;
  }
  async function readAll() {
    for await (const lines of lineBatches(endless())) expect(lines).toEqual([]);
  }
  await expect(readAll()).rejects.toThrow("longer than the limit");
});
