// The promises that every runner keeps. What is particular to one runner is in adapters.integration.test.ts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createWorkspace, fixture, HOSTILE, replayCommands } from "./project.js";
import { allRunners, bun, deno, jest, mocha, node, playwright, vitest } from "./runners.js";
import { valuesOfName, valuesOfTask } from "./values.js";

const workspace = createWorkspace();
afterAll(workspace.remove);

const SUITE = { "names.test.js": fixture("names.js"), "deep/other.test.js": fixture("other.js") };

function suiteValues(globalSeed = 0) {
  const named = (...titles) => valuesOfName(["test/names.test.js", ...titles], { globalSeed });
  return {
    file: named(),
    refunds: named("refunds"),
    "b c": named("a", "b c"),
    c: named("a b", "c"),
    arrow: named("x > y", "arrow"),
    "nested arrow": named("x", "y", "arrow"),
    "é 🌱": named("x", "é 🌱"),
    first: named("together", "first"),
    second: named("together", "second"),
    third: named("together", "third"),
    "case p": valuesOfTask("p", { globalSeed }),
    "case q": valuesOfTask("q", { globalSeed }),
    custom: valuesOfName(["test/names.test.js", "custom"], { globalSeed, scheme: "wide" }),
    "other refunds": valuesOfName(["test/deep/other.test.js", "refunds"], { globalSeed }),
  };
}

describe.each(allRunners())("$name", { concurrent: true }, (runner) => {
  const isDeno = runner.headerWithSteps !== undefined;
  const withSuites = { ...runner, header: runner.headerWithSteps ?? runner.header };
  const suite = workspace.project(withSuites, SUITE);
  const expected = suiteValues();

  test("gives every test its own values on parallel workers, and prints nothing for passes", async () => {
    const { passed, output, values } = await suite.run(runner.parallel);
    expect(passed, output).toBe(true);
    expect(values).toEqual(expected);
    expect(new Set(Object.values(values).map(({ seed }) => seed)).size).toBe(Object.keys(expected).length);
    expect(output).not.toMatch(/seedpath:|Replay/);
  });

  test("gives the same values alone, from another working folder", async () => {
    // Deno selects no step.
    const title = isDeno ? "refunds" : "second";
    const { output, values } = await suite.run([...runner.fromBelow, ...runner.only(title), "names.test.js"], {
      cwd: "test",
    });
    expect(values, output).toEqual({ file: expected.file, [title]: expected[title] });
  });

  test("gives the same values in shards", async () => {
    const shards = [await suite.run(runner.shard(1)), await suite.run(runner.shard(2))];
    for (const { values } of shards) expect(values).not.toEqual(expected);
    expect({ ...shards[0].values, ...shards[1].values }).toEqual(expected);
  });

  test("gives the same values in another checkout and order, with more tests and rows", async () => {
    const added = `test("added", ({ rng }) => { rng.random(); });\n${SUITE["names.test.js"]}`;
    const checkout = workspace.project(withSuites, { ...SUITE, "names.test.js": added });
    const { output, values } = await checkout.run(runner.reordered, { env: { ROWS: "new,q,p" } });
    expect(values, output).toEqual({ ...expected, "case new": valuesOfTask("new") });
  });

  test("reports a failure and a timeout, each with a command that replays it alone", async () => {
    const project = workspace.project(runner, { "it's [a] $file.test.js": fixture("failures.js") });
    const { output, values } = await project.run([], { env: { SEEDPATH_SEED: "-7", TITLE: HOSTILE } });
    const { seed, named, case: caseSeed } = values.hostile;
    expect(seed).toBe(
      valuesOfName(["test/it's [a] $file.test.js", ...(isDeno ? [] : ["it's (a) suite"]), HOSTILE], { globalSeed: -7 })
        .seed,
    );
    for (const line of [`"seed" = ${seed}`, `"agent" = ${named}`, `case "row 7": "seed" = ${caseSeed}`]) {
      expect(output).toContain(line);
    }
    expect(output).toContain("seedpath: global seed -7, repetition 0");
    expect(output).toContain(`"seed" = ${values["too slow"]}`);
    expect(output).not.toContain(String(values.passes));

    const replays = [];
    for (const line of replayCommands(output).sort())
      replays.push(await project.paste(line, { env: { TITLE: HOSTILE } }));
    expect(
      replays.map((replay) => [replay.passed, replay.values]),
      output,
    ).toEqual([
      [false, { hostile: values.hostile }],
      [false, { "too slow": values["too slow"] }],
    ]);
    expect(existsSync(join(project.folder, "hacked"))).toBe(false);
  });

  test("says when a failed test used no seed, and replays in PowerShell without changing its session", async () => {
    const source = `test(process.env.TITLE, () => { record("seed", process.env.SEEDPATH_SEED); throw new Error("on purpose"); });
      test("other", () => record("other", true));`;
    const project = workspace.project(runner, { "it's \u2019a&b $x.test.js": source });
    const { output } = await project.run([], {
      env: { SEEDPATH_SEED: "-7", SEEDPATH_SHELL: "powershell", TITLE: HOSTILE },
    });
    expect(output).toContain("This test used none of its seeds");
    const [line, ...others] = replayCommands(output);
    expect([others, /\bnpx\b/.test(line)], output).toEqual([[], false]);

    const script = `$PSNativeCommandArgumentPassing = 'Legacy'; ${line}; "status $LASTEXITCODE, seed $env:SEEDPATH_SEED"`;
    const replay = await project.pasteInPowerShell(script, { env: { SEEDPATH_SEED: "5", TITLE: HOSTILE } });
    expect(replay.records, line + replay.output).toEqual([["seed", "-7"]]);
    expect(replay.output).toContain("status 1, seed 5");
    expect(existsSync(join(project.folder, "hacked"))).toBe(false);
  });

  test(isDeno ? "refuses random" : "shares one random seed among the workers, and prints it once", async () => {
    const project = workspace.project(withSuites, SUITE, { setUp: true });
    const { output, values } = await project.run(runner.parallel, { env: { SEEDPATH_SEED: "random" } });
    if (isDeno) return expect([values, output]).toEqual([{}, expect.stringContaining("give them a number")]);
    const printed = output.match(/(?<=SEEDPATH_SEED=)\d+/g);
    expect(printed, output).toHaveLength(1);
    expect(values).toEqual(suiteValues(Number(printed[0])));
    expect(values).not.toEqual(expected);
  });

  test.for([
    ["random", "seedpath/testing/global-setup"],
    ...["abc", "1e3", "42.0"].map((text) => [text, `SEEDPATH_SEED: "${text}" is not a seed`]),
  ])("refuses SEEDPATH_SEED=%s without running a test", async ([SEEDPATH_SEED, message]) => {
    const { passed, output, records } = await suite.run(["test/deep/other.test.js"], { env: { SEEDPATH_SEED } });
    expect([passed, records]).toEqual([false, []]);
    expect(output).toContain(message);
  });

  test("refuses one title for two tests, unless they use forCase", async () => {
    const { passed, output, values } = await workspace.project(runner, { "twins.test.js": fixture("twins.js") }).run();
    expect(passed).toBe(false);
    if (runner.refusesTwins) return expect(output).toContain("duplicate test title");
    expect(values).toEqual({ one: valuesOfTask("one"), two: valuesOfTask("two") });
    expect(output).toContain(`more than one test named ${isDeno ? "" : '"suite" > '}"same title"`);
    expect(output).toContain('more than one test named "skipped twin"');
  });
});

test.concurrent.for([vitest, jest, playwright, mocha, bun()])(
  "$name restarts the stream in a retry",
  async (runner) => {
    const { output, records } = await workspace.project(runner, { "x.test.js": fixture("retries.js") }).run();
    const attempt = ["attempt", valuesOfName(["test/x.test.js", "fails twice"])];
    expect(records, output).toEqual([attempt, attempt]);
  },
);

test.concurrent.for([
  [vitest.name, vitest, ""],
  ["Vitest with aroundEach", vitest, "aroundEach((runTest) => runTest());\n"],
  [playwright.name, playwright, ""],
  // Bun does not retry a test that has repeats.
  ["bun:test", bun(), "", [0, 1, 2]],
])("%s gives repeats their own values, and replays one", async ([, runner, hook, attempts = [0, 1, 2, 2]]) => {
  const project = workspace.project(runner, { "x.test.js": hook + fixture("repeats.js") });
  const { output, records } = await project.run(runner.repeats);
  const repeat = (repetition) => [
    repetition,
    valuesOfName(["test/x.test.js", "fails in the last repeat"], { repetition }),
  ];
  expect(
    records.toSorted(([a], [b]) => a - b),
    output,
  ).toEqual(attempts.map(repeat));

  const [command, ...others] = replayCommands(output);
  expect(others).toEqual([]);
  const replay = await project.paste(command);
  expect([replay.passed, replay.values]).toEqual([false, Object.fromEntries([repeat(2)])]);
});

test.concurrent.for([jest, node, mocha, deno()])(
  "$name, which has no repeats, takes one from the environment",
  async (runner) => {
    const project = workspace.project(runner, { "x.test.js": fixture("other.js") });
    const { values } = await project.run([], { env: { SEEDPATH_REPETITION: "5" } });
    expect(values).toEqual({ "other refunds": valuesOfName(["test/x.test.js", "refunds"], { repetition: 5 }) });
  },
);
