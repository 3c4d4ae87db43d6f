import { parseExact, stringifyExact } from "@seedpath/spec/exact-json";
import { expect, test } from "vitest";
import { runCli, scratchFile } from "./run-cli.js";

/** Keeps a body's seed as it should, but reads it as a binary64. */
const ROUNDING_PORT = `
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, op, input } = JSON.parse(line);
  const handshake = { protocol: 1, name: "rounding", profiles: ["providers"] };
  console.log(JSON.stringify({ id, value: op === "handshake" ? handshake : { body: input.body, status: "kept" } }));
});`;

test("a port that rounds a body's long integer fails, and the report shows every digit", async () => {
  const port = [process.execPath, scratchFile("port.cjs", ROUNDING_PORT)];
  const filter = "boundaries/openai-chat-own-900719925474099";
  const { stdout } = await runCli(["conform", "--filter", filter, "--json", "--", ...port]);
  expect(parseExact(stdout).failures).toMatchObject([
    {
      expected: { value: { body: { seed: 9007199254740993n } } },
      actual: { value: { body: { seed: 9007199254740992n } } },
    },
  ]);
});

test("a number reaches the port as its case spells it", async () => {
  const port = [process.execPath, scratchFile("port.cjs", ROUNDING_PORT.replace('"kept"', "line"))];
  const { stdout } = await runCli(["conform", "--filter", "whole-numbers/point-without-seed", "--json", "--", ...port]);
  expect(JSON.parse(stdout).failures[0].actual.value.status).toContain('"seed":7.0}');
});

test("only numbers that are written as digits alone are kept exactly", () => {
  const text = '[9007199254740991,-9007199254740993,"a\\"9007199254740993",1.5e+300,0.12345678901234566]';
  expect(parseExact(text)).toEqual([
    2 ** 53 - 1,
    -9007199254740993n,
    'a"9007199254740993',
    1.5e300,
    0.12345678901234566,
  ]);
  expect(stringifyExact(parseExact(text))).toBe(text);
});
