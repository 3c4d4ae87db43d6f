// `python -m seedpath verify` must say what `seedpath verify` says, whatever the file holds.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { openSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describePlace, MAX_RECORD_LENGTH, printable } from "@seedpath/audit/internal";
import { DefaultSeedGenerator, SeedingError } from "seedpath";
import { verify } from "seedpath/audit";
import { CallLog, seededFetch } from "seedpath/llm";
import { expect, test } from "vitest";
import { toolchain } from "../../../tools/toolchains.js";
import type { Finding } from "../../cli/src/seeds/listing.js";
import { describeRun, faultFinding, mismatchFinding, summarise } from "../../cli/src/seeds/verdict-text.js";
import { runCli, scratchFile, scratchFolder } from "../../cli/test/run-cli.js";
import * as files from "./run-files.js";

const env = { ...process.env, PYTHONPATH: join(import.meta.dirname, "../python/src") };
/** With -S no installed package can be imported, which shows that the command needs none. */
const COMMAND = ["-S", "-m", "seedpath", "verify"];

function python(args: string[], options: { input?: string; env?: NodeJS.ProcessEnv } = {}) {
  const settings = { env, encoding: "utf8", maxBuffer: 64 << 20, ...options } as const;
  const { status, stdout, stderr } = spawnSync(toolchain("python"), [...COMMAND, ...args], settings);
  return { status, stdout, stderr };
}

interface Outcome {
  status: number;
  stdout: string;
  stderr: string;
}

/** Thousands of processes would take many minutes, so one runs the command's `main` for every file. */
function pythonOnEach(argumentLists: string[][]): Outcome[] {
  const program = `import contextlib, io, json, sys
from seedpath._verify.command import main
for arguments in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as err:
        status = main(["verify", *arguments])
    print(json.dumps({"status": status, "stdout": out.getvalue(), "stderr": err.getvalue()}))`;
  const options = { env, input: JSON.stringify(argumentLists), encoding: "utf8", maxBuffer: 256 << 20 } as const;
  const output = execFileSync(toolchain("python"), ["-S", "-c", program], options);
  return output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** The Node command without its process. The test of real processes shows that the two commands print the same. */
async function node(path: string, seed: number | undefined): Promise<Outcome> {
  let stdout = "";
  const list = ({ label, place, detail }: Finding) => {
    stdout += `${label}: ${describePlace(place)}: ${printable(detail)}\n`;
  };
  try {
    const verdict = await verify(path, {
      seed,
      onMismatch: (mismatch) => list(mismatchFinding(mismatch)),
      onFault: (fault) => list(faultFinding(fault)),
    });
    stdout += `${verdict.ok ? "OK" : "FAILED"}: ${summarise(verdict, seed)}\n${describeRun(verdict)}\n`;
    const stderr = verdict.warnings.map((warning) => `warning: ${printable(warning)}\n`).join("");
    return { status: verdict.ok ? 0 : 1, stdout, stderr };
  } catch (error) {
    if (!(error instanceof SeedingError)) throw error;
    return { status: 2, stdout, stderr: `error: ${error.message}\n` };
  }
}

/** A refusal has each language's own words, but the same file and line. Only Node's advice can name its own flag. */
function comparable({ status, stdout, stderr }: Outcome) {
  if (status === 2) return { status, place: stderr.match(/^error: (.+?: (line \d+: )?)/)?.[1] ?? stderr };
  return { status, stdout, stderr: stderr.replace(/\. [^"\n]*--generator MODULE\.$/gm, ".") };
}

function save(contents: files.Files): string[] {
  const folder = scratchFolder();
  return Object.values(contents).map((content, index) => {
    writeFileSync(join(folder, `${index}.jsonl`), content);
    return join(folder, `${index}.jsonl`);
  });
}

/** Gives the exit statuses that came up. */
async function expectAgreement(contents: files.Files, seed?: number): Promise<number[]> {
  const [names, paths] = [Object.keys(contents), save(contents)];
  const outcomes = pythonOnEach(paths.map((path) => (seed === undefined ? [path] : [path, "--seed", String(seed)])));
  for (const [index, path] of paths.entries()) {
    expect.soft(comparable(outcomes[index] as Outcome), names[index]).toEqual(comparable(await node(path, seed)));
  }
  return [...new Set(outcomes.map(({ status }) => status))].sort();
}

test.for([
  ["good files", files.passing, 0],
  ["files that were saved otherwise", files.savedOtherwise(), 0],
  ["wrong runs", files.failing, 1],
  ["unreadable files", files.refused, 2],
] as const)("both say the same of %s", async ([, contents, status]) => {
  expect(await expectAgreement(contents)).toEqual([status]);
});

test("both hold a run to --seed", async () => {
  const contents = { ...files.passing, ...files.failing };
  expect(await expectAgreement(contents, 42)).toEqual([0, 1]);
  expect(await expectAgreement(contents, -7)).toEqual([1]);
});

test("both agree on every kind of value in every member", async () => {
  const contents = files.withEveryValue();
  expect(await expectAgreement(contents)).toEqual([0, 1, 2]);
  const ofGlobalSeeds = Object.entries(contents).filter(([name]) => name.includes("global_seed"));
  expect(await expectAgreement(Object.fromEntries(ofGlobalSeeds), 42)).toEqual([0, 1, 2]);
});

test("both agree on files that are cut off or damaged at random", async () => {
  expect(await expectAgreement(files.damagedAtRandom(3000))).toEqual([0, 1, 2]);
});

test("both draw the limit of a line's length at the same character", async () => {
  const [row] = files.manifest(["t"]).split("\n") as [string];
  const padded = (length: number) => `\ufeff${row.replace("{", '{"note":"😀",').padEnd(length)}\r\n`;
  expect(await expectAgreement({ longest: padded(MAX_RECORD_LENGTH) })).toEqual([0]);
  expect(await expectAgreement({ longer: padded(MAX_RECORD_LENGTH + 1) })).toEqual([2]);
});

test("Python refuses nesting that its json module cannot read", () => {
  const outcomes = pythonOnEach(save(files.beyondPython).map((path) => [path]));
  expect(outcomes.map(({ status }) => status)).toEqual([2, 2]);
  expect(outcomes.map(({ stderr }) => stderr).join("")).toMatch(/line 1: .*nested.*\n.*line 3: /);
});

test("the real commands print the same, for a log that a real fetch wrote too", async () => {
  const log = join(scratchFolder(), "calls.jsonl");
  const fetch = seededFetch({
    provider: "ollama-openai",
    seeds: new DefaultSeedGenerator({ globalSeed: 42, scheme: "wide" }).forTask("t").forRepetition(0),
    name: "agent",
    log: new CallLog(log),
    fetch: async () => Response.json({ choices: [{ message: { content: "4" }, finish_reason: "stop" }] }),
  });
  const request = { method: "POST", body: JSON.stringify({ model: "m", messages: [{ role: "user", content: "?" }] }) };
  for (const _ of [1, 2]) await (await fetch("http://127.0.0.1/v1/chat/completions", request)).text();
  expect(python([log]).stdout).toMatch(/^OK: 2 seeds checked in 2 calls/);
  const input = files.failing["tampered odd names"] as string;
  for (const args of [[log, "--seed=42"], ["--seed", "-42", log], ["-"]]) {
    expect(python(args, { input })).toEqual(await runCli(["verify", ...args], { input }));
  }
});

test.for([
  [[], /file/],
  [["missing\u001b.jsonl"], /missing\\u001b.jsonl: No such file/],
  [["."], /directory/],
  [["-", "--seed", "42.0"], /not a seed/],
  [["-", "--seed", ""], /not a seed/],
  [["-", "--seed", "7", "--seed", "42"], /one global seed/],
  [["-", "--see", "42"], /--see/],
  [["-", "other\u001b.jsonl"], /other\\u001b/],
  [["-", "--against", "plan.jsonl"], /Only the Node command.*--against/],
] as const)("the arguments %j are refused", ([args, message]) => {
  const outcome = python([...args], { input: files.manifest(["t"]) });
  expect(outcome).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

const manyTasks = files.manifest(Array.from({ length: 2000 }, (_, index) => `${files.ACTIVE_TEXT}é${index}`));
const manyMismatches = manyTasks.replaceAll('"global_seed":42', '"global_seed":43');

test.for([
  [manyTasks + manyTasks, 0],
  [manyMismatches, 1],
  [`${manyMismatches}damaged`, 2],
] as const)("closed pipes leave the exit status alone (%#)", async ([content, status]) => {
  const child = spawn(toolchain("python"), [...COMMAND, scratchFile("run.jsonl", content)], { env });
  child.stdout.destroy();
  child.stderr.destroy();
  expect((await once(child, "exit"))[0]).toBe(status);
});

test("output that is lost to a full disk is an error", () => {
  const args = [...COMMAND, scratchFile("run.jsonl", manyTasks)];
  const { status, stderr } = spawnSync(toolchain("python"), args, {
    env,
    stdio: [0, openSync("/dev/full", "w"), "pipe"],
  });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("No space left")]);
});

test("a terminal gets the first 40 findings, and users' text as text, in any encoding", () => {
  const inTerminal = "import pty, sys; pty.spawn([sys.executable, *sys.argv[1:]])";
  const args = ["-c", inTerminal, ...COMMAND, scratchFile("run.jsonl", manyMismatches)];
  const options = { env: { ...env, PYTHONIOENCODING: "ascii" }, input: "", encoding: "utf8" } as const;
  const shown = execFileSync(toolchain("python"), args, options).trimEnd().split("\r\n");
  expect(shown.slice(40)).toEqual([
    expect.stringMatching(/^and 7960 more/),
    "FAILED: 8,000 seeds checked in 4,000 rows; 8,000 mismatched",
    expect.stringMatching(/^Global seed 43/),
  ]);
  expect(shown.join("")).toMatch(/^[ -~]+$/);
});
