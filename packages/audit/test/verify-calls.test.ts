import { join } from "node:path";
import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";
import { Recordings, requestSeed } from "@seedpath/llm";
import { expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/run-cli.js";
import { readCalls, readRows, verify } from "../src/index.js";
import { edited, logOf } from "./logs.js";

const recordings = (mode = "record") => new Recordings(scratchFolder(), { mode });
const kindsOf = ({ calls }) => [...new Set(calls.faults.map(({ kind }) => kind))].sort();

test.each([
  ["a plain run", () => ({})],
  ["seeds that were fitted to a range", () => ({ scheme: "wide" })],
  ["retries", () => ({ reply: ({ seed }, tries) => (tries > 1 ? String(seed) : undefined) })],
  ["replaced seeds", () => ({ extra: { seed: 1234 }, onOwnSeed: "replace" })],
  [
    "a judge that is asked one thing in every repetition",
    () => ({ reply: ({ messages, seed }) => (messages.length > 4 ? "same" : String(seed)) }),
  ],
  [
    "recordings in place of seeds, with retries",
    () => ({
      provider: "deepseek",
      recordings: recordings(),
      reply: (_body, tries) => (tries % 2 ? undefined : String(tries)),
    }),
  ],
])("passes %s, in any order", async (_name, options) => {
  const log = await logOf(options());
  for (const lines of [log, log.toReversed()]) {
    expect(await verify(lines, { seed: 42 })).toMatchObject({
      ok: true,
      warnings: [],
      tasks: 2,
      repetitions: 2,
      paths: 4,
      constant_paths: ["judge"],
    });
  }
});

test.each([
  ["a harness's own seed", () => ({ extra: { seed: 1234 } }), ["copy", "not-sent"]],
  ["that seed behind recordings", () => ({ extra: { seed: 1234 }, recordings: recordings() }), ["copy"]],
  ["an endpoint without seeds", () => ({ provider: "deepseek", onUnsupported: "omit" }), ["not-sent"]],
  ["recordings that are switched off", () => ({ provider: "deepseek", recordings: recordings("off") }), ["not-sent"]],
  ["a disabled generator", () => ({ globalSeed: null }), ["unseeded"]],
  ["one that shares its recordings", () => ({ globalSeed: null, recordings: recordings() }), ["copy", "unseeded"]],
  ["a run in which every call failed", () => ({ reply: () => undefined }), []],
])("fails %s", async (_name, options, kinds) => {
  const verdict = await verify(await logOf(options()));
  expect([verdict.ok, kindsOf(verdict)]).toEqual([false, kinds]);
});

test.each([
  { seed: 1, sent_seed: 1 },
  { seed: null },
  { sent_seed: 1 },
  { sent_seed: null },
  { sent_seed: 1, recording: "0".repeat(32) },
  { status: "omitted" },
  { status: "unsent", ok: false, sent_seed: null },
  { range: { min: 0, max: 9, reserved: [] } },
  { task_id: "b" },
  { rep_index: 1 },
  { path: "solver/turn/7", turn: 7 },
  { constant: true },
  { global_seed: 43 },
  { global_seed: null },
  { scheme: "wide" },
  { scheme: "custom" },
])("fails a line with %j", async (changes) => {
  expect((await verify(edited(await logOf(), 1, changes))).ok).toBe(false);
});

test("fails two runs in one file, and says what it suspects", async () => {
  const log = await logOf();
  const { ok, calls } = await verify([...log, ...log]);
  expect([ok, calls.copies, calls.faults[0]]).toMatchObject([
    false,
    12,
    { line: 17, cause: expect.stringMatching(/^line 1 .*two runs/) },
  ]);
});

test("holds a log to a plan and to a seed", async () => {
  const runs = ["a", "b"].flatMap((task) =>
    [0, 1].map((index) => new DefaultSeedGenerator({ globalSeed: 42 }).forTask(task).forRepetition(index)),
  );
  for (const run of runs) {
    for (const turn of [0, 1, 2]) requestSeed(run, "solver", { turn });
    requestSeed(run, "judge", { perRepetition: false });
  }
  const [against, log] = [[buildManifest(runs)], await logOf()];
  expect((await verify(log, { against })).ok).toBe(true);
  const missing = [{ kind: "missing", task_id: "a", rep_index: 0, path: "solver/turn/1" }];
  expect((await verify(log.toSpliced(1, 1), { against })).differences).toMatchObject(missing);
  expect((await verify(edited(log, 1, { ok: false }), { against })).differences).toMatchObject(missing);
  expect((await verify(log, { seed: 43 })).ok).toBe(false);
  await expect(verify(against, { against: log })).rejects.toThrow("it is a call log");
});

test.each([
  [/^2 calls failed without a retry/, (log) => edited(edited(log, 0, { ok: false }), 1, { ok: false })],
  [
    /^1 call had the seed of a different request/,
    (log) => [...log, ...edited(log, 0, { request_digest: "0".repeat(32) }).slice(0, 1)],
  ],
  [/got the same reply/, () => logOf({ reply: () => "greedy" })],
  [/line 17 was cut off/, (log) => [...log, log[0].slice(0, 90)]],
  [/line 1 was cut off/, (log) => ['{"form [cut off]\n', ...log]],
])("warns %s", async (warning, change) => {
  expect(await verify(await change(await logOf()))).toMatchObject({
    ok: true,
    warnings: [expect.stringMatching(warning)],
  });
});

test.each([
  ["line 2: this is not one whole JSON object", (log) => log.with(1, `${log[1].slice(0, 90)}\n`)],
  ["line 2: this is not a line of a call log", (log) => log.with(1, "{}\n")],
  ["line 2: call/ok must be boolean", (log) => edited(log, 1, { ok: "yes" })],
  ["does not end in its turn", (log) => edited(log, 1, { turn: 2 })],
  ["has no repetition", (log) => edited(log, 3, { constant: false, rep_index: null })],
  ["Upgrade seedpath", (log) => edited(log, 0, { format: 2 })],
])("refuses a damaged log: %s", async (message, damage) => {
  await expect(verify(damage(await logOf()))).rejects.toThrow(message);
});

test("the sample of format 1 opens whole, and is no manifest", async () => {
  const sample = join(import.meta.dirname, "samples/calls-1.jsonl");
  const calls = [];
  for await (const call of readCalls(sample)) calls.push(call);
  expect([calls.length, calls[0].seed]).toEqual([
    5,
    requestSeed(new DefaultSeedGenerator({ globalSeed: 42 }).forTask("a").forRepetition(0), "solver"),
  ]);
  expect(await verify(sample)).toMatchObject({ ok: true, seeds_checked: 5 });
  await expect(readRows(sample)[Symbol.asyncIterator]().next()).rejects.toThrow("it is a call log");
});
