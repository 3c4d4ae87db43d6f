import { readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Recordings, seededFetch } from "@seedpath/llm";
import { expect, test } from "vitest";
import { edited, logOf } from "../../audit/test/logs.js";
import { runCli, scratchFile, scratchFolder } from "./run-cli.js";

test("verify says what a log holds, and names its faults", async () => {
  const good = await runCli(["verify", (await logOf()).file, "--seed", "42"]);
  expect([good.status, good.stdout.split("\n")[0]]).toEqual([
    0,
    "OK: 16 seeds checked in 16 calls; all match; 16 answered, 0 replayed, 0 failed",
  ]);
  const bad = await runCli(["verify", "-"], { input: (await logOf({ extra: { seed: 1234 } })).join("") });
  expect(bad.status).toBe(1);
  expect(bad.stdout).toContain(
    'copy at line 5: task "a", repetition 1, path "solver": line 1 has the same request and the same seed 1234',
  );
  expect(bad.stdout).toMatch(/^FAILED: .*16 seeds neither sent nor backed by a recording; 6 calls repeated/m);
});

test("diff shows the first call that differs and its field, and users' text stays text", async () => {
  const folder = scratchFolder();
  const both = { tasks: ["\x1b[2J"], recordings: new Recordings(folder), judged: false };
  const [before, after] = [
    await logOf(both),
    await logOf({ ...both, prompt: (task, turn) => (turn ? "\u009b" : `Solve ${task}.`) }),
  ];
  const { status, stdout } = await runCli(["diff", before.file, after.file, "--recordings", folder]);
  expect([status, /[^\n -~]/.test(stdout)]).toEqual([1, false]);
  expect(stdout).toMatch(
    /repetition 0, path "solver\/turn\/1":\n {2}another request after equal replies.*\n {2}body.messages.2.content was "Solve/,
  );
  expect(stdout).toContain("2 of 2 pairs of task and repetition changed. Calls: 0 added, 0 removed, 2 unchanged");
  const json = await runCli(["diff", "--json", before.file, before.file]);
  expect([json.status, JSON.parse(json.stdout)]).toMatchObject([
    0,
    { ok: true, unchanged: 6, repetitions_compared: 2 },
  ]);
});

test("prune lists what an edited prompt left behind, and deletes only that, and only when told", async () => {
  const folder = scratchFolder();
  const recordings = new Recordings(folder, { calls: "all" });
  const old = await logOf({ recordings, judged: false });
  const current = await logOf({ recordings, judged: false, prompt: (task) => (task === "a" ? "Solve a." : "Edited.") });
  const embedder = seededFetch({
    provider: "llamacpp",
    seed: 1,
    recordings,
    fetch: async () => Response.json({ data: [{ embedding: [1] }] }),
  });
  await embedder("/v1/embeddings", { method: "POST", body: "{}" });
  for (const name of ["notes.json", `${"0".repeat(32)}.json`]) writeFileSync(join(folder, name), "mine");
  const stale = old
    .slice(6)
    .map((line) => `${JSON.parse(line).recording}.json`)
    .sort();
  const all = readdirSync(folder);
  const prune = (...args) => runCli(["recordings", "prune", folder, "--keep", ...args]);

  const listed = await prune(current.file);
  expect([
    listed.status,
    listed.stdout
      .trim()
      .split("\n")
      .map((path) => basename(path)),
  ]).toEqual([0, stale]);
  expect(listed.stderr).toMatch(/is damaged.*6 recordings unused, 12 in use, and 1 kept/s);
  expect((await prune(current.file, old.file, "--delete")).stdout).toBe("");
  const wrongLogs = [
    scratchFile("empty.jsonl", ""),
    (await logOf()).file,
    scratchFile("plan.jsonl", '{"seeds":{}}\n'),
    "no-such-log",
    scratchFile("killed.jsonl", current.join("").slice(0, -9)),
    scratchFile("missed.jsonl", edited(current.slice(0, 2), 1, { ok: false, recording: null }).join("")),
  ];
  for (const log of wrongLogs) expect((await prune(log, "--delete")).status).toBe(2);
  expect(readdirSync(folder)).toEqual(all);

  expect((await prune(current.file, "--delete")).status).toBe(0);
  expect(readdirSync(folder)).toEqual(all.filter((name) => !stale.includes(name)));
});
