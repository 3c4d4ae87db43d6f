import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";
import { expect, test } from "vitest";
import { manifestOf } from "../../audit/test/runs.js";
import Reversed from "./fixtures/reversed-generator.js";
import { runCli, scratchFile } from "./run-cli.js";

const sample = (name) => readFileSync(join(import.meta.dirname, "samples", `${name}.jsonl`), "utf8");

async function verify(input, ...args) {
  const { status, stdout, stderr } = await runCli(["verify", "-", "--json", ...args], { input });
  return { status, stderr, ...(stdout && JSON.parse(stdout)) };
}

function derived(root, taskId = "t") {
  const run = root.forTask(taskId).forRepetition(1);
  run.deriveSeed("agent");
  run.deriveSeed("judge", { perRepetition: false });
  return run;
}

test("passes a real MASEval run, and counts its rows without seeds", async () => {
  const result = await verify(sample("maseval-results"));
  expect(result).toMatchObject({
    status: 0,
    ok: true,
    rows: 10,
    rows_without_seeds: 2,
    seeds_checked: 32,
    warnings: [],
  });
});

test("hashes the global seed as it is spelled", async () => {
  expect(await verify(sample("maseval-results-bigseed"))).toMatchObject({ status: 0, seeds_checked: 4, stderr: "" });
  expect(await verify(sample("maseval-results-floatseed"))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("42.0 is a float"),
  });
});

test("opens a manifest of format 1, also as Windows saves it", async () => {
  const saved = `\ufeff${sample("manifest-1").replaceAll("\n", "\r\n")}`;
  expect(await verify(saved)).toMatchObject({
    status: 0,
    rows: 4,
    seeds_checked: 8,
    warnings: [expect.stringContaining("mixes runs: line 3")],
  });
});

test("names the task and path of one altered digit", async () => {
  const { status, stdout } = await runCli(["verify", "-"], {
    input: sample("maseval-results-bigseed").replace("827470271", "827470272"),
  });
  expect(status).toBe(1);
  expect(stdout).toContain(
    'line 1: task "t", repetition 0, path "environment/tools/weather": recorded 827470272, derived 827470271',
  );
});

test("fails a result that holds another repetition's seeds", async () => {
  expect(await verify(sample("maseval-results-bigseed").replace('"repeat_idx": 0', '"repeat_idx": 1'))).toMatchObject({
    status: 1,
    seeds_mismatched: 3,
  });
});

test("holds a manifest to the kind of each seed, and takes gatherConfig with both kinds", async () => {
  const run = derived(new DefaultSeedGenerator({ globalSeed: 2n ** 64n, scheme: "wide" }));
  const row = JSON.parse(buildManifest([run]));
  expect(await verify(JSON.stringify({ ...row, seeds: row.constant_seeds, constant_seeds: row.seeds }))).toMatchObject({
    seeds_mismatched: 2,
  });
  expect(await verify(JSON.stringify(run.gatherConfig()))).toMatchObject({ status: 0, seeds_checked: 2 });
});

test("reads the NaN that Python writes", async () => {
  expect((await verify(sample("maseval-results-bigseed").replace('"0.6195221765262485"', "NaN"))).status).toBe(0);
});

test.each([
  ["an unseeded run", sample("maseval-results-unseeded")],
  ["an empty file", ""],
])("%s does not pass", async (_name, input) => {
  expect(await verify(input)).toMatchObject({ status: 1, ok: false, seeds_checked: 0 });
});

test("shows what the file holds, and names how it is not the plan", async () => {
  const plan = manifestOf({ tasks: ["a"] });
  const check = (lines, ...flags) => runCli(["verify", "-", ...flags], { input: lines.join("") });
  const against = ["--against", scratchFile("plan.jsonl", plan.join(""))];
  expect(await check(plan.toReversed(), "--seed", "42", ...against)).toEqual({
    status: 0,
    stdout:
      "OK: 6 seeds checked in 3 rows; all match; the run has exactly the plan's rows and seeds\n" +
      'Global seed 42 (classic): 1 task, 3 repetitions, 2 paths. Constant: "judge".\n',
    stderr: "",
  });
  expect(await check(plan, "--seed", "7")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("FAILED: the global seed is not 7 in 3 rows"),
  });
  const turned = manifestOf({ paths: ["critic"], constants: ["solver"] })[1];
  const { status, stdout } = await check([plan[0], plan[0], turned], ...against);
  expect(status).toBe(1);
  expect(
    stdout
      .replace(/\d{5,}/g, "N")
      .split("\n")
      .slice(0, 5),
  ).toEqual([
    'doubled at line 2: task "a", repetition 0: the run has this row on an earlier line too',
    'extra at line 3: task "a", repetition 1, path "critic": recorded N',
    'different at line 3: task "a", repetition 1, path "solver": planned N, recorded N (now constant)',
    'missing at line 3: task "a", repetition 1, path "judge": planned N',
    'missing: task "a", repetition 2: the run has no such row',
  ]);
});

test("warns of random task ids", async () => {
  const run = derived(new DefaultSeedGenerator({ globalSeed: 1 }), "9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d");
  expect(await verify(buildManifest([run]))).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("random UUIDs"),
  });
});

test("verifies a custom generator's seeds only with that generator", async () => {
  const manifest = buildManifest([derived(new Reversed({ globalSeed: 42 }))]);
  const module = join(import.meta.dirname, "fixtures/reversed-generator.js");
  expect(await verify(sample("manifest-1") + manifest)).toMatchObject({
    status: 1,
    seeds_unchecked: 2,
    stderr: expect.stringContaining("--generator"),
  });
  expect(await verify(manifest, "--generator", module)).toMatchObject({ status: 0, seeds_checked: 2 });
  expect(await verify(manifest.replace('"global_seed":42', '"global_seed":43'), "--generator", module)).toMatchObject({
    status: 1,
  });
});

test.each([
  [sample("manifest-1").slice(0, -20), /line 4: this is not one whole JSON object/],
  [sample("manifest-1").replace('"format":1', '"format":2'), /line 1: .*format 2.*Upgrade/],
  [sample("manifest-1").replace('"seeds"', '"sedes"'), /line 1: .*'seeds'/],
  ['{"id":"a"}', /line 1: this is neither a manifest row nor a MASEval result/],
])("refuses a damaged file, case %#", async (input, message) => {
  expect(await verify(input)).toEqual({ status: 2, stderr: expect.stringMatching(message) });
});

test("refuses two seeds or two plans, of which only one could be checked", async () => {
  const run = manifestOf({}).join("");
  const plan = scratchFile("plan.jsonl", run);
  const results = [
    await verify(run, "--seed", "1", "--seed", "42"),
    await verify(run, "--against", plan, "--against", plan),
  ];
  expect(results).toEqual(
    ["one global seed", "--against only once"].map((cause) => ({ status: 2, stderr: expect.stringContaining(cause) })),
  );
});
