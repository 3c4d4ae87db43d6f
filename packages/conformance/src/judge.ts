import { isDeepStrictEqual } from "node:util";
import { type Case, listProfiles, loadCases, loadRules } from "@seedpath/spec";
import type { ConformanceReport, Failure, ProfileResult } from "@seedpath/spec/types/conformance-report";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import { diagnose } from "./diagnose.js";
import type { FuzzOptions } from "./fuzz/run.js";
import { staleEntries } from "./known-failures.js";
import { excerpt, ProtocolError } from "./line-process.js";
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
}

/** Thousands of wrong answers of a megabyte each must not fill the memory. */
function bounded(failure: Failure): Failure {
  const text = JSON.stringify(failure.actual);
  const tooLong = text.length > 2 * JSON.stringify(failure.expected).length + 2000;
  return tooLong ? { ...failure, actual: { truncated: shorten(text, 2000) } } : failure;
}

function checkClaims({ profiles }: Handshake): void {
  const unknown = profiles.find((profile) => !listProfiles().includes(profile));
  if (profiles.length > 0 && unknown === undefined) return;
  const claim = unknown === undefined ? "no profile" : `the unknown profile ${excerpt(unknown)}`;
  throw new ProtocolError(`claimed ${claim} (this release has ${listProfiles().join(", ")})`);
}

/** Lists every case as not run, so that a run that is cut short still shows what it left out. */
function planProfile(profile: string, handshake: Handshake, filter = ""): { result: ProfileResult; toRun: Case[] } {
  const result: ProfileResult = { profile, cases: {}, fuzzed: 0 };
  const toRun: Case[] = [];
  for (const vector of loadCases(profile)) {
    const applicable = !vector.needs || !handshake.cannot_represent?.includes(vector.needs);
    result.cases[vector.id] = applicable ? "not-run" : "not-applicable";
    if (applicable && vector.id.includes(filter)) toRun.push(vector);
  }
  return { result, toRun };
}

async function runCases({ session, options, report }: Run, result: ProfileResult, cases: Case[]): Promise<void> {
  const rules = loadRules();
  for (const vector of cases) {
    const { id, op, input, expected, explain } = vector;
    session.stage = `case ${id}`;
    options.onProgress(result.profile);
    const actual = await session.ask({ profile: result.profile, op, input });
    if (isDeepStrictEqual(actual, expected)) result.cases[id] = "passed";
    else if (options.knownFailures.has(id)) result.cases[id] = "known-failure";
    else {
      result.cases[id] = "failed";
      const { rule, hunts } = diagnose(result.profile, explain?.message, actual) ?? vector;
      report.failures.push(bounded({ id, op, input, expected, actual, rule: rules.get(rule), hunts, explain }));
    }
  }
}

async function runFuzz(run: Run, fuzz: FuzzOptions, handshake: Handshake, results: ProfileResult[]): Promise<void> {
  // Loading the generators would double the time of a plain run.
  const { fuzzProfile } = await import("./fuzz/run.js");
  for (const result of results) {
    const failure = await fuzzProfile(run.session, handshake, result, fuzz, run.options.onProgress);
    if (failure) run.report.failures.push(bounded(failure));
  }
}

async function converse(run: Run): Promise<void> {
  const { session, options, report } = run;
  const handshake = await session.handshake();
  report.implementation = handshake.name;
  checkClaims(handshake);
  for (const profile of options.require) {
    if (!handshake.profiles.includes(profile)) report.problems.push(`The required profile ${profile} is not claimed.`);
  }
  const plans = [...new Set(handshake.profiles)].map((profile) => planProfile(profile, handshake, options.filter));
  report.profiles = plans.map(({ result }) => result);
  const selected = plans.filter(({ toRun }) => toRun.length > 0);
  if (selected.length === 0) report.problems.push("No case was run: the filter matches none that applies.");
  for (const { result, toRun } of selected) await runCases(run, result, toRun);
  report.problems.push(...staleEntries(options.knownFailures, report.profiles));
  const fuzzable = selected.map(({ result }) => result);
  if (options.fuzz) await runFuzz(run, options.fuzz, handshake, fuzzable);
  session.stage = "the end of its input";
  await session.process.finish();
}

function verdictOn({ options, report }: Run): ConformanceReport["verdict"] {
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
    fuzz_seed: options.fuzz?.seed ?? null,
    stderr: "",
  };
  let session: Session | undefined;
  try {
    session = new Session(command, options.timeoutSeconds);
    const run = { session, options, report };
    await converse(run);
    report.verdict = verdictOn(run);
  } catch (error) {
    if (!(error instanceof ProtocolError)) throw error;
    report.problems.push(`At ${session?.stage ?? "the handshake"}, the process ${error.message}.`);
  } finally {
    await session?.process.dispose();
  }
  return { ...report, stderr: session?.process.stderrTail ?? "" };
}
