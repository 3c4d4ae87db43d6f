import { type Case, loadRules } from "@seedpath/spec";
import { meets } from "@seedpath/spec/compare";
import { stringifyExact } from "@seedpath/spec/exact-json";
import type { ConformanceReport, Failure, ProfileResult } from "@seedpath/spec/types/conformance-report";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import { checkClaims, countSkipped, planProfile } from "./claims.js";
import { diagnose } from "./diagnose.js";
import type { FuzzOptions } from "./fuzz/run.js";
import { staleEntries } from "./known-failures.js";
import { NoReply, ProtocolError } from "./line-process.js";
import { type Interruption, limitReached } from "./restart-limits.js";
import { Session } from "./session.js";
import { shorten } from "./text.js";

export interface JudgeOptions {
  /** For each reply. */
  timeoutSeconds: number;
  /** Profiles that must be claimed. */
  require: readonly string[];
  /** Only cases whose id holds this text are run. */
  filter: string | undefined;
  /** Ids of cases that must fail. */
  knownFailures: ReadonlySet<string>;
  fuzz: FuzzOptions | undefined;
  /** Called before each request. */
  onProgress(profile: string): void;
}

interface Run {
  session: Session;
  options: JudgeOptions;
  report: ConformanceReport;
  interruptions: Interruption[];
}

/** Thousands of wrong answers of a megabyte each must not fill the memory. */
function bounded(failure: Failure): Failure {
  const text = stringifyExact(failure.actual);
  const tooLong = text.length > 2 * stringifyExact(failure.expected).length + 2000;
  return tooLong ? { ...failure, actual: { truncated: shorten(text, 2000) } } : failure;
}

/** Notes how the process broke the protocol, and ends it. */
async function noteBreach({ session, report }: Run, { message }: ProtocolError): Promise<void> {
  report.problems.push(`At ${session.stage}, the process ${message}.`);
  report.stderr = (await session.stop()) ?? "";
}

/** Does some work with a running process. A hang or a crash is noted and given back, and the next call restarts. */
async function withProcess<T>(run: Run, work: () => Promise<T>): Promise<T | NoReply> {
  const { session, interruptions } = run;
  await session.start();
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof NoReply)) throw error;
    interruptions.push({ kind: error.kind, replies: session.replies });
    await noteBreach(run, error);
    return error;
  }
}

async function runCases(run: Run, result: ProfileResult, cases: Case[]): Promise<void> {
  const { session, options, report } = run;
  const rules = loadRules();
  for (const vector of cases) {
    if (limitReached(run.interruptions)) return;
    const { id, op, input, expected, tolerance, explain } = vector;
    options.onProgress(result.profile);
    const actual = await withProcess(run, () => {
      session.stage = `case ${id}`;
      return session.ask({ profile: result.profile, op, input });
    });
    if (actual instanceof NoReply) {
      // A list of known failures excuses wrong answers only.
      result.cases[id] = "failed";
      const silence = { actual: { no_reply: `The process ${actual.message}.` }, stderr: report.stderr };
      report.failures.push({ id, op, input, expected, rule: rules.get(vector.rule), hunts: vector.hunts, ...silence });
    } else if (meets(vector, actual)) result.cases[id] = "passed";
    else if (options.knownFailures.has(id)) result.cases[id] = "known-failure";
    else {
      result.cases[id] = "failed";
      const { rule, hunts } = diagnose(result.profile, explain?.message, actual) ?? vector;
      report.failures.push(
        bounded({ id, op, input, expected, tolerance, actual, rule: rules.get(rule), hunts, explain }),
      );
    }
  }
}

/** A hang or a crash ends the fuzzing of one profile. Its input is not shrunk, since each try could cost a restart. */
async function runFuzz(run: Run, fuzz: FuzzOptions, handshake: Handshake, results: ProfileResult[]): Promise<void> {
  // Loading the generators would double the time of a plain run.
  const { fuzzProfile } = await import("./fuzz/run.js");
  for (const result of results) {
    if (limitReached(run.interruptions)) return;
    const failure = await withProcess(run, () =>
      fuzzProfile(run.session, handshake, result, fuzz, run.options.onProgress),
    );
    if (failure && !(failure instanceof NoReply)) run.report.failures.push(bounded(failure));
  }
}

async function converse(run: Run): Promise<void> {
  const { session, options, report } = run;
  const handshake = await session.start();
  report.implementation = handshake.name;
  checkClaims(handshake);
  for (const profile of options.require) {
    if (!handshake.profiles.includes(profile)) report.problems.push(`The required profile ${profile} is not claimed.`);
  }
  const plans = [...new Set(handshake.profiles)].map((profile) => planProfile(profile, handshake, options.filter));
  report.profiles = plans.map(({ result }) => result);
  report.skipped_inputs = countSkipped(plans);
  const selected = plans.filter(({ toRun }) => toRun.length > 0);
  if (selected.length === 0) report.problems.push("No case was run: the filter matches no applicable case.");
  for (const { result, toRun } of selected) await runCases(run, result, toRun);
  report.problems.push(...staleEntries(options.knownFailures, report.profiles));
  const fuzzable = selected.map(({ result }) => result);
  if (options.fuzz) await runFuzz(run, options.fuzz, handshake, fuzzable);
  const limit = limitReached(run.interruptions);
  if (limit) report.problems.push(`The run was stopped after ${limit}.`);
  await session.finish();
}

function verdictOn({ options, report, interruptions }: Run): ConformanceReport["verdict"] {
  if (interruptions.length > 0) return "broken";
  if (report.failures.length > 0 || report.problems.length > 0) return "failed";
  return options.filter !== undefined || options.knownFailures.size > 0 ? "partial" : "conformant";
}

/** Runs the vectors of every profile that a process claims. Whatever the process does, it ends, and gets a report. */
export async function judgeProcess(command: readonly string[], options: JudgeOptions): Promise<ConformanceReport> {
  const report: ConformanceReport = {
    format: 1,
    verdict: "broken",
    implementation: null,
    profiles: [],
    failures: [],
    problems: [],
    skipped_inputs: {},
    fuzz_seed: options.fuzz?.seed ?? null,
    stderr: "",
  };
  const run: Run = { session: new Session(command, options.timeoutSeconds), options, report, interruptions: [] };
  try {
    await converse(run);
    report.verdict = verdictOn(run);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    await noteBreach(run, error);
  } finally {
    const stderr = await run.session.stop();
    if (report.verdict !== "broken") report.stderr = stderr ?? "";
  }
  return report;
}
