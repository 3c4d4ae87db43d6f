import fc from "fast-check";
import { expect, test } from "vitest";
import { readRows } from "../src/index.js";
import { manifestOf } from "./runs.js";

async function rowsOf(source) {
  const rows = [];
  for await (const row of readRows(source)) rows.push(row);
  return rows;
}

test("reads a file's URL, and bytes that are cut anywhere", async () => {
  const sample = new URL("../../cli/test/samples/manifest-1.jsonl", import.meta.url);
  expect((await rowsOf(sample))[2]).toEqual({
    line: 3,
    scheme: "wide",
    global_seed: "9007199254740993",
    task_id: "café",
    rep_index: 0,
    seeds: [
      { path: "agent", seed: 7365901808968464, constant: false },
      { path: "judge", seed: 8564612765150928, constant: true },
    ],
  });
  const lines = manifestOf({ tasks: ["é\u{1f600}"] });
  const bytes = Buffer.from(lines.join("").replaceAll("\n", "\r\n"));
  expect(await rowsOf([...bytes].map((byte) => Uint8Array.of(byte)))).toEqual(await rowsOf(lines));
});

test("a line is read after a row that is like it exactly as it is read alone", async () => {
  const [model, like] = manifestOf({ scheme: "wide", paths: ["a.b", "(", 'q"'], constants: ["a.b"] });
  const outcome = (lines) =>
    rowsOf(lines).then(
      (rows) => rows.at(-1),
      (error) => error.message,
    );
  const insertion = fc.constantFrom(
    "",
    "0",
    "9",
    "99",
    "-",
    ".0",
    "e1",
    '"',
    "\\",
    "\\u0041",
    "\\ud800",
    "\t",
    " ",
    "x",
    "}",
  );
  const edited = fc
    .tuple(fc.nat(like.length - 1), fc.nat(1), insertion)
    .map(([at, cut, text]) => like.slice(0, at) + text + like.slice(at + cut));
  const property = fc.asyncProperty(edited, async (line) => {
    expect(await outcome([model, line])).toEqual(await outcome(["\n", line]));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("an unknown scheme is refused with the names of those that exist", async () => {
  const [row] = manifestOf({});
  await expect(rowsOf([row.replace('"classic"', '"Classic"')])).rejects.toThrow(
    "allowed values: classic, wide, custom.",
  );
});
