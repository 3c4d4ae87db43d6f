import { Recordings } from "@seedpath/llm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/run-cli.js";
import { diff } from "../src/index.js";
import { edited, logOf } from "./logs.js";

const plain = ({ seed }) => `reply to ${seed}`;
const found = async (...args) => JSON.parse(JSON.stringify(await diff(...args)));

/** The server answers the second step of task b otherwise, and all later replies follow from that. */
function drifting({ messages, seed }) {
  const text = JSON.stringify(messages);
  return text.includes("drift") || (messages.length === 3 && text.includes("Solve b"))
    ? `drift ${seed}`
    : plain({ seed });
}

test("equal runs are equal, whatever their ids, their retries and the order of their lines", async () => {
  const retried = await logOf({ reply: (body, tries) => (tries > 1 ? plain(body) : undefined) });
  expect(await found(await logOf(), retried.toReversed())).toMatchObject({
    ok: true,
    unchanged: 16,
    changed: [],
    warnings: [],
  });
});

test.each([
  ["another global seed", { globalSeed: 43 }, 4, { path: "solver", reason: "seed", cause: /global seed 42 -> 43/ }],
  [
    "a seed of the program's own",
    { extra: { seed: 5 } },
    4,
    { path: "solver", reason: "seed", cause: /was sent, and now 5/ },
  ],
  [
    "a server that drifts",
    { reply: drifting },
    2,
    { task_id: "b", path: "solver/turn/1", reason: "reply", cause: /server/, also: [] },
  ],
  [
    "a call that failed",
    { reply: (body) => (body.messages.length === 5 ? undefined : plain(body)) },
    4,
    { path: "solver/turn/2", reason: "reply", cause: /failed in the second run/ },
  ],
  [
    "an edited prompt",
    { prompt: (task, turn) => (turn === 2 ? "Hurry." : `Solve ${task}.`) },
    4,
    { path: "solver/turn/2", reason: "request", cause: /edited/ },
  ],
  [
    "a step less",
    { steps: 2 },
    4,
    { path: "solver/turn/2", reason: "request", cause: /only the first run/, also: ["judge"] },
  ],
])("names the first call that differs after %s", async (_name, options, count, { cause, ...first }) => {
  const [before, after] = [await logOf(), await logOf(options)];
  const difference = await found(before, after);
  expect([difference.ok, difference.changed.length, difference.repetitions_compared]).toEqual([false, count, 4]);
  expect(difference.changed).toMatchObject(Array(count).fill({ ...first, cause: expect.stringMatching(cause) }));
  const shuffled = (lines) => fc.shuffledSubarray([...lines], { minLength: lines.length });
  await fc.assert(
    fc.asyncProperty(shuffled(before), shuffled(after), async (a, b) => {
      expect(await found(a, b)).toEqual(difference);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test("a new task or name is added and is no failure, but logs with nothing in common fail", async () => {
  const more = await found(await logOf({ judged: false }), await logOf({ tasks: ["c", "a", "b"] }));
  expect([more.ok, more.unchanged, more.added.length, more.removed]).toEqual([true, 12, 12, []]);
  expect(await found(await logOf(), await logOf({ tasks: ["c"] }))).toMatchObject({
    ok: false,
    warnings: [expect.stringContaining("no call in common")],
  });
});

test("a judge's further call is a change, unless a new agent explains it", async () => {
  const log = await logOf();
  const [judging] = edited([log[3]], 0, { request_digest: "0".repeat(32) });
  const [newAgent] = edited([log[0]], 0, { path: "rival" });
  expect(await found(log, [...log, judging])).toMatchObject({ ok: false, changed: [{ path: "judge" }] });
  expect(await found(log, [...log, judging, newAgent])).toMatchObject({ ok: true, added: { length: 2 } });
  expect(await found(log.toSpliced(2, 1), [...log, newAgent])).toMatchObject({
    ok: false,
    changed: [{ path: "solver/turn/2" }],
  });
});

test.each([
  ["a request", {}, { extra: { top_k: 3 } }, /^body\.top_k was absent and is now 3$/],
  ["a reply", {}, { reply: drifting }, /^reply\.0:message\.content was "reply to \d+" and is now "drift \d+"$/],
  [
    "a prompt that is its own task",
    { taskFrom: "content", steps: 1, judged: false },
    { prompt: (task) => (task === "a" ? "Solve a." : "Solve b!") },
    /^body\.messages\.0\.content was "Solve b\." and is now "Solve b!"$/,
  ],
])("recordings show the field in which %s differs", async (_name, both, change, fields) => {
  const folders = [scratchFolder(), scratchFolder()];
  const before = await logOf({ ...both, recordings: new Recordings(folders[0]) });
  const after = await logOf({ ...both, ...change, recordings: new Recordings(folders[1]) });
  for (const recordings of [folders, folders.toReversed()]) {
    const { ok, changed, warnings } = await found(before, after, { recordings });
    expect([ok, changed[0].fields, warnings]).toEqual([false, expect.stringMatching(fields), []]);
  }
  expect((await found(before, after, { recordings: [folders[0]] })).warnings).toEqual([
    expect.stringContaining("No field is shown"),
  ]);
});

test("refuses a log beside a manifest, an empty log and a folder that is not there", async () => {
  const log = await logOf();
  await expect(diff(log, ['{"seeds":{}}'])).rejects.toThrow("verify --against");
  await expect(diff([""], log)).rejects.toThrow("it is empty");
  await expect(diff(log, log, { recordings: ["no-such-folder"] })).rejects.toThrow("no such folder");
});

test("a call that failed in both runs is not unchanged", async () => {
  const log = await logOf();
  const withFailure = edited(log, 2, { ok: false, reply_digest: null });
  expect(await found(withFailure, withFailure)).toMatchObject({
    unchanged: 15,
    warnings: [expect.stringMatching(/^1 call failed in both/)],
  });
  expect(await found([withFailure[2]], [withFailure[2]])).toMatchObject({ ok: false, unchanged: 0 });
});

test.for([
  ["an edited prompt", { request_digest: "0".repeat(32) }, "request", "another request"],
  ["the same prompt", {}, "reply", "failed in the second run only"],
])("%s that found no recording is not blamed on its seed", async ([, changes, reason, cause]) => {
  const log = await logOf();
  const unsent = { status: "unsent", sent_seed: null, ok: false, reply_digest: null, ...changes };
  expect((await found(log, edited(log, 0, unsent))).changed).toMatchObject([
    { reason, cause: expect.stringContaining(cause) },
  ]);
});
