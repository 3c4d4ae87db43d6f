import { join } from "node:path";
import { judgeProcess } from "@seedpath/conformance/internal";
import { profiles } from "@seedpath/core/operations";
import { loadCases } from "@seedpath/spec";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../cli/test/run-cli.js";
import { port, survivors } from "./port.js";

const usual = { timeoutSeconds: 30, require: [], knownFailures: new Set(), onProgress() {} };
const judge = (command, options = {}) => judgeProcess(command, { ...usual, ...options });
const fuzz = { fuzz: { count: 500, seed: 1, reference: profiles } };
const [firstCase, , thirdCase] = loadCases("classic").map(({ id }) => id);

test.each(["correct", "crlf"])("a %s port conforms, and is not sent what it cannot represent", async (mode) => {
  const report = await judge(port(mode), { require: ["classic"], ...fuzz });
  expect(report).toMatchObject({ verdict: "conformant", failures: [], problems: [], profiles: [{ fuzzed: 500 }] });
  const expected = loadCases("classic").map(({ id, needs }) => [id, needs ? "not-applicable" : "passed"]);
  expect(report.profiles[0].cases).toEqual(Object.fromEntries(expected));
});

describe("a process that breaks the protocol", () => {
  test.each([
    ["exits-at-once", "At the handshake, the process exited with status 0."],
    ["banner", 'wrote "Welcome!", which is not JSON'],
    ["echoes", "echoed the request"],
    ["floods", 'wrote "y", which is not JSON'],
    ["protocol-2", "value/protocol must be equal to constant 1"],
    ["no-profile", "claimed no profile"],
    ["unknown-profile", 'claimed the unknown profile "clasic"'],
    ["crashes", `At case ${thirdCase}, the process exited with status 3.`],
    ["kills-itself", "was killed by SIGKILL"],
    ["wrong-id", "answered id 4 when asked id 3"],
    ["two-keys", "exactly one of"],
    ["answers-twice", "unasked"],
    ["floods-one-line", "more than 1 MiB"],
    ["says-goodbye", "At the end of its input, the process wrote"],
    ["fails-at-exit", "At the end of its input, the process exited with status 5."],
  ])("%s", async (mode, problem) => {
    expect(await judge(port(mode))).toMatchObject({
      verdict: "broken",
      problems: [expect.stringContaining(problem)],
      stderr: "port started\n",
    });
  });

  test.concurrent.each([
    ["hangs", "gave no reply"],
    ["floods-stderr", "gave no reply"],
    ["no-line-feed", "and no line feed"],
    ["never-exits", "did not exit"],
  ])("%s, and runs into the timeout", async (mode, problem) => {
    const report = await judge(port(mode), { timeoutSeconds: 3 });
    expect(report).toMatchObject({ verdict: "broken", problems: [expect.stringContaining(problem)] });
    expect(report.stderr.length).toBeLessThanOrEqual(4096);
  });

  test("cannot be started", async () => {
    const { problems } = await judge([join(import.meta.dirname, "absent")]);
    expect(problems).toEqual([expect.stringMatching(/could not be started.*ENOENT/)]);
  });
});

describe("after a hang or a crash", () => {
  const casesThat = (status, { profiles }) =>
    Object.keys(profiles[0].cases).filter((id) => profiles[0].cases[id] === status);
  const restartable = (mode) => port(mode, join(scratchFolder(), "pids"));

  test.concurrent.each([
    ["crashes", "The process exited with status 3."],
    ["hangs", "The process gave no reply within the timeout of 3 s."],
  ])("a port that %s is restarted, and only that case fails", async (mode, no_reply) => {
    const report = await judge(port(mode), { timeoutSeconds: 3 });
    expect(report).toMatchObject({ verdict: "broken", failures: [{ actual: { no_reply }, stderr: "port started\n" }] });
    expect([casesThat("failed", report), casesThat("not-run", report)]).toEqual([[thirdCase], []]);
  });

  test.concurrent("a port that always hangs is given up on, and flushing is not blamed", async () => {
    const report = await judge(port("always-hangs"), { timeoutSeconds: 3, ...fuzz });
    expect([report.verdict, casesThat("failed", report).length, casesThat("passed", report)]).toEqual([
      "broken",
      3,
      [],
    ]);
    expect(report.problems.at(-1)).toBe("The run was stopped after 3 hangs in a row.");
    expect(report.problems.join()).not.toContain("flush");
  });

  test.concurrent("a port that has never replied is asked whether it flushes, and is not restarted", async () => {
    const { problems } = await judge(port("never-replies"), { timeoutSeconds: 1 });
    expect(problems).toEqual([expect.stringMatching(/^At the handshake.*does it flush/)]);
  });

  test("a known failure does not excuse it", async () => {
    expect((await judge(port("crashes"), { knownFailures: new Set([thirdCase]) })).verdict).toBe("broken");
  });

  test("it is reported on the last case too", async () => {
    const { verdict, problems } = await judge(port("crashes"), { filter: thirdCase });
    expect([verdict, problems.length]).toEqual(["broken", 1]);
  });

  test.each([
    ["crashes-and-changes", "sent a handshake that differs from its first one"],
    ["crashes-for-good", "exited with status 6"],
  ])("the run ends for a port that %s", async (mode, problem) => {
    const { verdict, problems } = await judge(restartable(mode));
    expect([verdict, problems.slice(1)]).toEqual([
      "broken",
      [`At the handshake after a restart, the process ${problem}.`],
    ]);
  });
});

test.each(["correct", "crashes", "wrong-id"])("no descendant of a port that %s is left behind", async (mode) => {
  const pidFile = join(scratchFolder(), "pids");
  await judge(port(mode, pidFile));
  await expect.poll(() => survivors(pidFile), { timeout: 10_000 }).toEqual([]);
});

test("a fault never passes", async () => {
  const report = await judge(port("faults"));
  expect(report).toMatchObject({
    verdict: "failed",
    failures: [{ id: thirdCase, actual: { fault: "out of cheese" } }],
  });
});

test("a huge wrong answer is not kept whole", async () => {
  const { failures } = await judge(port("huge-answer"));
  expect(failures[0].actual.truncated.length).toBeLessThan(3000);
});

test.each([
  ["a required profile is not claimed", { require: ["wide"] }, "required profile wide"],
  ["no case is run", { filter: "wide/" }, "No case was run"],
  ["a known failure passes", { knownFailures: new Set([firstCase]) }, "stale: it now passes"],
  ["a known failure is no case", { knownFailures: new Set(["classic/gone"]) }, "stale: it is not a case"],
])("the run fails when %s", async (_name, options, problem) => {
  const report = await judge(port("correct"), options);
  expect(report).toMatchObject({ verdict: "failed", problems: [expect.stringContaining(problem)] });
});

test("a filtered run is partial, and does not judge the known failures that it leaves out", async () => {
  expect((await judge(port("correct"), { filter: "classic/" })).verdict).toBe("partial");
  const report = await judge(port("correct"), { filter: firstCase, knownFailures: new Set([thirdCase]) });
  expect(report).toMatchObject({
    verdict: "partial",
    profiles: [{ cases: { [firstCase]: "passed", [thirdCase]: "not-run" } }],
  });
});

describe("fuzzing", () => {
  test("catches a port that is right only on the vectors, shrinks the input, and repeats", async () => {
    const { verdict, failures } = await judge(port("right-only-on-vectors"), fuzz);
    expect(verdict).toBe("failed");
    expect(failures).toMatchObject([
      { id: "classic/fuzz", input: { global_seed: "0", task: "", path: "" }, actual: { value: "0" } },
    ]);
    expect((await judge(port("right-only-on-vectors"), fuzz)).failures).toEqual(failures);
  });

  test("names the input that crashed the port", async () => {
    const { verdict, problems } = await judge(port("crashes-when-fuzzed"), fuzz);
    expect(verdict).toBe("broken");
    expect(problems[0]).toMatch(/generated input classic derive .*"repetition":"\d{9}".*exited with status 4/);
  });
});
