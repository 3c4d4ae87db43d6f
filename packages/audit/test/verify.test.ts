import { describe, expect, test } from "vitest";
import { verify } from "../src/index.js";
import { manifestOf, resultsOf } from "./runs.js";

const plan = manifestOf();
const where = ({ kind, line, task_id, rep_index, path }) => [kind, line, task_id, rep_index, path];

describe.for([
  ["a manifest", manifestOf],
  ["MASEval's results", resultsOf],
])("against a plan, %s", ([, fileOf]) => {
  const differencesOf = async (lines) => {
    const verdict = await verify(lines, { against: plan });
    expect(verdict.ok).toBe(verdict.differences.length === 0);
    return verdict.differences;
  };
  const whole = fileOf();

  test("passes in any order", async () => {
    expect(await verify(whole.toReversed(), { seed: 42, against: plan })).toMatchObject({
      ok: true,
      against: { missing: 0, extra: 0, doubled: 0, different: 0 },
      warnings: [],
    });
  });

  test("may itself be the plan", async () => {
    expect((await verify(plan, { against: whole })).ok).toBe(true);
    expect((await verify(plan.slice(1), { against: whole })).ok).toBe(false);
  });

  test("fails with 1 row of 6", async () => {
    expect((await differencesOf(whole.slice(0, 1))).map(where)).toEqual([
      ["missing", null, "a", 1, null],
      ["missing", null, "a", 2, null],
      ["missing", null, "b", 0, null],
      ["missing", null, "b", 1, null],
      ["missing", null, "b", 2, null],
    ]);
  });

  test("fails with one row six times", async () => {
    const { against, ok } = await verify(Array(6).fill(whole[0]), { against: plan });
    expect([ok, against]).toEqual([false, { missing: 5, extra: 0, doubled: 5, different: 0 }]);
  });

  test("names extra rows, and extra and missing seeds", async () => {
    const extraRow = fileOf({ tasks: ["c"] })[0];
    const otherPaths = fileOf({ paths: ["critic"], constants: [] })[0];
    expect((await differencesOf([otherPaths, ...whole.slice(1), extraRow])).map(where)).toEqual([
      ["extra", 1, "a", 0, "critic"],
      ["missing", 1, "a", 0, "solver"],
      ["missing", 1, "a", 0, "judge"],
      ["extra", 7, "c", 0, null],
    ]);
  });

  test.for([
    [{ globalSeed: 43 }, 12, "global seed 42 -> 43"],
    [{ scheme: "wide" }, 12, "scheme classic -> wide"],
    [{ paths: [], constants: ["solver", "judge"] }, 6, "now constant"],
    [{ paths: ["solver", "judge"], constants: [] }, 6, "no longer constant"],
  ])("fails with %j", async ([change, count, cause]) => {
    const differences = await differencesOf(fileOf(change));
    expect(differences.map(({ kind, cause }) => [kind, cause])).toEqual(Array(count).fill(["different", cause]));
  });
});

test("a plan does not excuse seeds that cannot be derived, or a row whose set-up failed", async () => {
  const forged = plan.map((line) => line.replace(/"solver":\d+/, '"solver":1'));
  expect(await verify(forged, { against: forged })).toMatchObject({ ok: false, seeds_mismatched: 6 });
  const failed = '{"task_id":"a","repeat_idx":0,"config":{}}\n';
  expect((await verify([failed, ...plan.slice(1)], { against: plan })).against.missing).toBe(2);
});

test("a path may be in a plan with both kinds of seed", async () => {
  const both = { paths: ["x"], constants: ["x"] };
  expect(await verify(manifestOf(both), { against: manifestOf(both) })).toMatchObject({ ok: true, warnings: [] });
  const { against } = await verify(manifestOf({ paths: [], constants: ["x"] }), { against: manifestOf(both) });
  expect(against).toEqual({ missing: 6, extra: 0, doubled: 0, different: 0 });
});

test("a plan that is empty or has a row twice is refused", async () => {
  await expect(verify(plan, { against: [] })).rejects.toThrow("the plan is empty");
  await expect(verify(plan, { against: [...plan, plan[1]] })).rejects.toThrow(/line 7: .*repetition 1 twice/);
});

test.for([
  ["the published seed", plan, 42n, 0],
  ["another seed", manifestOf({ globalSeed: 43 }), 42, 6],
  ["seed 0", plan, 0, 6],
  ["one row of another run", [...plan, manifestOf({ globalSeed: 43, tasks: ["c"] })[0]], 42, 1],
  ["rows that ran unseeded", [...plan, ...manifestOf({ globalSeed: undefined, tasks: ["c"] })], 42, 3],
  ["a row whose set-up failed", [...plan, '{"task_id":"c","repeat_idx":0}'], 42, 0],
])("the option seed with %s", async ([, lines, seed, others]) => {
  expect(await verify(lines, { seed })).toMatchObject({ ok: others === 0, rows_with_other_global_seed: others });
});

describe("without options, the verdict", () => {
  test.for([manifestOf, resultsOf])("tells what the run was", async (fileOf) => {
    expect(await verify(fileOf())).toMatchObject({
      ok: true,
      global_seeds: ["42"],
      schemes: ["classic"],
      tasks: 2,
      repetitions: 3,
      paths: 2,
      constant_paths: ["judge"],
      against: null,
      rows_with_other_global_seed: null,
      warnings: [],
    });
  });

  const colliding = [
    manifestOf({ globalSeed: 1, tasks: ["k:2"], paths: ["p"], constants: [] })[0],
    manifestOf({ globalSeed: 1, tasks: ["k"], paths: ["0:p"], constants: [] })[2],
  ];
  const allConstant = { paths: [], constants: ["solver", "judge"] };
  const turnedConstant = resultsOf({ paths: ["critic"], constants: ["solver", "judge"] }).slice(1);

  test.for([
    ["doubled rows", Array(6).fill(plan[0]), /^5 doubled rows.*line 2 \(task "a", repetition 0\)/],
    ["mixed schemes", [...plan, ...manifestOf({ scheme: "wide", tasks: ["c"] })], /line 7 .*scheme wide/],
    ["a collision", colliding, /^1 seed collision.*883521527.*"k:2", repetition 0.*"k", repetition 2, path "0:p"/],
    ["a manifest of constant seeds only", manifestOf(allConstant), /^Repetitions share all their seeds: line 2/],
    ["results with constant seeds only", resultsOf(allConstant), /^Repetitions share all their seeds: line 2/],
    ["a seed that turns constant", [resultsOf()[0], ...turnedConstant], /line 2 the path "solver" is constant/],
  ])("passes %s with a warning", async ([, lines, warning]) => {
    expect(await verify(lines)).toMatchObject({ ok: true, warnings: [expect.stringMatching(warning)] });
  });

  test("warns of a generator that ignores the repetition", async () => {
    const fixed = { forTask: () => fixed, forRepetition: () => fixed, deriveSeed: () => 7 };
    const lines = manifestOf({ tasks: ["a"], constants: [] }).map((line) => line.replace(/"solver":\d+/, '"solver":7'));
    expect(await verify(lines, { generator: () => fixed })).toMatchObject({
      ok: true,
      warnings: [expect.stringMatching(/^Repetitions share a seed: 7 .*repetition 0.*repetition 1/)],
    });
  });
});

test("listeners get every finding, beyond those that the verdict lists", async () => {
  const long = manifestOf({ tasks: ["a"], repetitions: 10_001, constants: [] });
  const heard = { mismatches: 0, differences: 0 };
  const { mismatches, differences } = await verify([long.join("").replaceAll('"global_seed":42', '"global_seed":1')], {
    against: manifestOf({ tasks: ["b"], repetitions: 1 }),
    onMismatch: () => heard.mismatches++,
    onDifference: () => heard.differences++,
  });
  expect(heard).toEqual({ mismatches: 10_001, differences: 10_002 });
  expect([mismatches.length, differences.length]).toEqual([10_000, 10_000]);
});

test.for([
  ["a misspelled option", plan, { agianst: plan }, "invalid-options"],
  ["a seed as text", plan, { seed: "42" }, "invalid-global-seed"],
  ["a generator in place of its factory", plan, { generator: {} }, "invalid-options"],
  ["a manifest's text in place of a path", plan.join(""), {}, "invalid-options"],
  ["no source", undefined, {}, "invalid-options"],
  ["a file that is not there", "no-such-file.jsonl", {}, "invalid-input"],
  ["a later format", ['{"format":2}'], {}, "unsupported-format"],
])("refuses %s", async ([, source, options, code]) => {
  await expect(verify(source, options)).rejects.toMatchObject({ name: "SeedingError", code });
});

test("of a repeated global seed the last counts, as it does for any reader of JSON", async () => {
  const row = (seeds) => [`{${seeds},"task_id":"t","rep_index":0,"seeds":{"agent":1353160734}}`];
  expect((await verify(row('"global_seed":7.0,"global_seed":42'))).ok).toBe(true);
  expect((await verify(row('"global_seed":42,"global_seed":7.0'))).ok).toBe(false);
});
