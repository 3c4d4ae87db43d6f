import { randomBytes } from "node:crypto";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import { contentId } from "@seedpath/core";
import { parquetMetadata } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { parquet, quietly, readTasks } from "./read-tasks.js";
import { runCli, scratchFile } from "./run-cli.js";

describe("gzip", () => {
  const lines = gzipSync('{"id":"a"}\n{"id":"b"}\n');

  test.each([
    ["t.jsonl.gz", lines],
    ["t.jsonl", lines],
    ["T.TSV.GZ", gzipSync("q\tid\nx,id\ta\ny\tb\n")],
    ["t.yaml.gz", gzipSync("- a\n- b\n")],
    ["t.gz", Buffer.concat([gzipSync("a\n"), gzipSync("b\n")])],
    ["t.jsonl.gz", '{"id":"a"}\n{"id":"b"}\n'],
  ])("%s, case %#", async (name, content) => expect(await readTasks(name, content)).toEqual(quietly("a", "b")));

  test("a file that is cut anywhere is refused", async () => {
    for (let length = 2; length < lines.length; length++) {
      await expect(readTasks("t.gz", lines.subarray(0, length))).rejects.toThrow("gzip data is cut off");
    }
  });

  test.each([["more\n"], ["\0\0more\n"]])("data after its end is refused: %j", async (tail) => {
    await expect(readTasks("t.gz", Buffer.concat([lines, Buffer.from(tail)]))).rejects.toThrow("damaged");
  });

  test("the limits count what is decompressed", async () => {
    const endless = Buffer.concat(Array(4096).fill(gzipSync("x".repeat(2 ** 20))));
    await expect(readTasks("t.jsonl.gz", endless)).rejects.toThrow("longer than the limit");
  });

  test("verify and diff read it, also from a pipe", async () => {
    const { stdout } = await runCli(["plan", "-", "--seed", "1", "--path", "p"], { input: lines });
    const [plain, packed] = [scratchFile("m.jsonl", stdout), scratchFile("m.jsonl.gz", gzipSync(stdout))];
    const results = await Promise.all([
      runCli(["verify", packed]),
      runCli(["diff", plain, "-"], { input: gzipSync(stdout) }),
      runCli(["verify", "-"], { input: gzipSync(stdout.replace('"b"', '"c"')) }),
      runCli(["verify", "-"], { input: gzipSync(stdout).subarray(0, -4) }),
    ]);
    expect(results.map(({ status }) => status)).toEqual([0, 0, 1, 2]);
  });
});

describe("Parquet", () => {
  const ids = ["9007199254740993", "9223372036854775807", "-7"];

  test.each(["none", "snappy", "gzip", "brotli", "zstd", "lz4"])("%s keeps 64-bit ids exact", async (codec) => {
    expect(await readTasks("t.parquet", parquet(codec))).toEqual(quietly(...ids));
  });

  test("is known by its content, also inside gzip", async () => {
    expect(await readTasks("t.csv", parquet("snappy"))).toEqual(quietly(...ids));
    expect(await readTasks("t", gzipSync(parquet("none")))).toEqual(quietly(...ids));
    expect(await readTasks("t", "PAR1\nPAR2\n")).toEqual(quietly("PAR1", "PAR2"));
  });

  test("only the id's columns are read", async () => {
    const bytes = parquet("zstd");
    for (const { columns } of parquetMetadata(new Uint8Array(bytes).buffer).row_groups) {
      const { dictionary_page_offset: from, total_compressed_size: size } = columns[0].meta_data;
      bytes.fill(0xff, Number(from) + 1, Number(from + size));
    }
    expect(await readTasks("t.parquet", bytes)).toEqual(quietly(...ids));
    await expect(readTasks("t.parquet", bytes, { idField: "prompt" })).rejects.toThrow("damaged");
  });

  test("a long file is read from the disk, or whole from gzip", async () => {
    const data = ["a", "b"].map(() => randomBytes(5 * 2 ** 20));
    const columnData = [
      { name: "uid", data: ["a", "b"] },
      { name: "image", data },
    ];
    const bytes = Buffer.from(parquetWriteBuffer({ columnData, codec: "UNCOMPRESSED", statistics: false }));
    for (const content of [bytes, gzipSync(bytes, { level: 0 })]) {
      expect(await readTasks("t", content, { idField: "uid" })).toEqual(quietly("a", "b"));
    }
    await expect(readTasks("t", bytes)).rejects.toThrow(/"uid", "image".* try --id-field uid or else --id-from/);
  });

  test.each([
    ["text", ["\ufeffcaf\u00e9 ", "007"]],
    ["unsigned", ["18446744073709551615", "0"]],
    ["small", ["-1", "2"]],
    ["category", ["x", "y"]],
    ["meta.uid", ["9007199254740993", "5"]],
    ["whole_decimal", ["1", "2"]],
  ])("the column %s", async (idField, expected) => {
    expect(await readTasks("t", parquet("kinds"), { idField })).toEqual(quietly(...expected));
  });

  test.each([
    ["double", 'row 1: the id is "1.0"'],
    ["meta.score", 'row 1: the id is "1.0"'],
    ["long_decimal", "a decimal near"],
    ["time", "2026-01-01"],
    ["bytes", "the bytes ff01"],
    ["missing", "row 2: the id is null"],
  ])("the column %s is no id", async (idField, message) => {
    await expect(readTasks("t", parquet("kinds"), { idField })).rejects.toThrow(message);
  });

  test("content gives the ids that it gives in JSON", async () => {
    expect((await readTasks("t", parquet("kinds"), { idFrom: ["messages", "meta", "double"] })).ids).toEqual([
      contentId('[{"content":"Hi","n":9007199254740993,"role":"user"}]', '{"score":1,"uid":9007199254740993}', "1"),
      contentId("[]", '{"score":0.5,"uid":5}', "2"),
    ]);
    for (const name of ["time", "bytes", "long_decimal"]) {
      await expect(readTasks("t", parquet("kinds"), { idFrom: [name] })).rejects.toThrow("JSON has no form");
    }
  });

  test("rows are identical only if the columns that were left out are too", async () => {
    const { ids, warnings } = await readTasks("t", parquet("repeats"), { idFrom: ["question", "A"] });
    expect([ids.length, warnings]).toEqual([2, expect.stringContaining("row 2 repeats row 1")]);
    await expect(readTasks("t", parquet("repeats"), { idFrom: ["question"] })).rejects.toThrow(
      "row 3: this task differs",
    );
  });

  test("a cut file, or text under its name, is refused", async () => {
    await expect(readTasks("t.parquet", parquet("none").subarray(0, -1))).rejects.toThrow("cut off");
    await expect(readTasks("t.parquet", "Entry\n")).rejects.toThrow("not Parquet");
  });
});

describe("YAML", () => {
  const ids = ["007", "no", "1.10", "0x1F", "1e3", "True", "2026-01-01", "12345678901234567890", "1:30"];

  test.each([
    ["a list of ids", ids.map((id) => `- ${id}\n`).join("")],
    ["a list of tasks", `\ufeff${ids.map((id) => `- id: ${id} # note\r\n  f: !function a.b\r\n`).join("")}`],
    ["a flow list", `[${ids.map((id) => `{id: ${id}}`).join(", ")}]`],
    ["a document for each task", `${ids.map((id) => `---\nid: ${id}\nsteps: [{id: 1}]\n`).join("")}---\n`],
    ["a merged mapping", `base: &b {x: !own [1]}\ntests:\n${ids.map((id) => `  - <<: *b\n    id: ${id}\n`).join("")}`],
  ])("%s keeps its ids as written", async (_name, content) => {
    expect(await readTasks("t.yml", content)).toEqual(quietly(...ids));
  });

  test("is known by its start, and a plain list under its name stays one", async () => {
    expect(await readTasks("t", "# two\n- id: a\n- id: b\n")).toEqual(quietly("a", "b"));
    expect(await readTasks("t", "tests:\n  - id: a\n")).toEqual(quietly("a"));
    expect(await readTasks("t.yaml", "a\nb\n")).toEqual(quietly("a", "b"));
    expect(await readTasks("t.yaml", '{"id": "a"}\n{"id": "b"}\n')).toEqual(quietly("a", "b"));
  });

  const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join("");
  const chain = Array.from({ length: 1100 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}]\n`).join("");
  test.each([
    ["- id: a\n- id:\n", "task 2: the id is null"],
    ["- id: a\n- id: !env A\n", "task 2: the id is"],
    ["- id: a\n  id: b\n", "line 2: this is not YAML that we can read (duplicated"],
    ["- id: a\n- id: 'b\n", "this is not YAML"],
    ["- id: a\n  prompt: {{name}}\n", "needs quotes"],
    [`a0: &a0 x\n${doubling}`, "with its aliases written out, the YAML is longer than the limit"],
    [`a0: &a0 x\n${chain}`, "nested deeper than the limit"],
    ["- &a {id: a, self: *a}\n", /nested deeper|alias/],
    [`- ${"[".repeat(5000)}`, /nest|depth/i],
  ])("names the cause, case %#", async (content, message) => {
    await expect(readTasks("t.yaml", content)).rejects.toThrow(message);
  });
});

describe("what is no task file is called so", () => {
  const tar = Buffer.concat([Buffer.from("tasks.jsonl"), Buffer.alloc(501), Buffer.from('{"id":"a"}\n')]);
  test.each([
    ["t.xlsx", Buffer.from("504b0304140000000800", "hex")],
    ["t.arrow", Buffer.from("ffffffff7800000010000000", "hex")],
    ["t.jsonl.z", deflateSync('{"id":"a"}\n{"id":"b"}\n')],
    ["t.jsonl.br", brotliCompressSync('{"id":"a"}\n'.repeat(9))],
    ["t.tar.gz", gzipSync(tar)],
  ])("%s", async (name, content) => expect(readTasks(name, content)).rejects.toThrow(/not a format that we read\.$/));

  test.each(["t.txt", "t.parquet", "t.jsonl.gz", "t.csv", "t.yaml"])("a failed download as %s", async (name) => {
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"a".repeat(64)}\nsize 12\n`;
    await expect(readTasks(name, pointer)).rejects.toThrow("Git LFS pointer");
    await expect(readTasks(name, "\n\n<!DOCTYPE html>\n<html>\n")).rejects.toThrow("HTML page");
  });

  test.each(["404: Not Found", "<tasks>\n<a/>\n</tasks>\n", "- a\n- b\n", "a\nb\n[x]\nkey = 1\n"])(
    "other text is a list with a warning: %j",
    async (content) => {
      expect((await readTasks("t.txt", content)).warnings).toContain("is read as a plain list of ids");
      expect((await readTasks("t.txt", content, { format: "lines" })).warnings).toBe("");
    },
  );
});
