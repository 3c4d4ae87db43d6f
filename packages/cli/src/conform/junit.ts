import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { escapeNonAscii } from "@seedpath/conformance/internal";
import type { CaseStatus, ConformanceReport, ProfileResult } from "@seedpath/spec/types/conformance-report";
import XmlBuilder from "fast-xml-builder";
import { checkOutputFile, writeOutputFile } from "../files/output-file.js";
import { describeFailure } from "./describe-failure.js";

export interface JunitCase {
  name: string;
  failure?: { message: string; details: string } | undefined;
  skipped?: string | undefined;
}

export interface JunitSuite {
  name: string;
  cases: JunitCase[];
}

const SKIPPED: readonly CaseStatus[] = ["known-failure", "not-applicable", "not-run"];

/**
 * Makes a suite for each profile, and one named `run` for failures that belong to no case, such as a crash or a stale
 * known failure.
 */
export function suitesOf({ profiles, failures, problems, stderr }: ConformanceReport): JunitSuite[] {
  const failed = new Map(
    failures.map((failure) => [
      failure.id,
      { message: failure.hunts ?? "a wrong answer to a generated input", details: describeFailure(failure) },
    ]),
  );
  function casesOf({ profile, cases, fuzzed }: ProfileResult): JunitCase[] {
    const names = [...Object.keys(cases), ...(fuzzed > 0 || failed.has(`${profile}/fuzz`) ? [`${profile}/fuzz`] : [])];
    return names.map((name) => ({
      name,
      failure: failed.get(name),
      skipped: SKIPPED.find((status) => status === cases[name]),
    }));
  }
  const failure = problems.length > 0 ? { message: problems.join(" "), details: stderr } : undefined;
  return [
    ...profiles.map((result) => ({ name: result.profile, cases: casesOf(result) })),
    { name: "run", cases: [{ name: "run", failure }] },
  ];
}

function totals(cases: JunitCase[]): object {
  return {
    "@_tests": cases.length,
    "@_failures": cases.filter(({ failure }) => failure).length,
    "@_skipped": cases.filter(({ skipped }) => skipped).length,
  };
}

/** Reports usually go into a folder that a fresh checkout lacks, so this makes it. */
export function prepareJunit(path: string, inputs: Record<string, string | undefined>): void {
  mkdirSync(dirname(path), { recursive: true });
  checkOutputFile(path, inputs);
}

export async function writeJunit(path: string, suites: JunitSuite[]): Promise<void> {
  const testsuite = suites.map(({ name: suite, cases }) => ({
    "@_name": suite,
    ...totals(cases),
    testcase: cases.map(({ name, failure, skipped }) => ({
      "@_classname": suite,
      "@_name": name,
      ...(failure && { failure: { "@_message": failure.message, "#text": failure.details } }),
      ...(skipped && { skipped: { "@_message": skipped } }),
    })),
  }));
  const xml = new XmlBuilder({ ignoreAttributes: false, format: true, suppressEmptyNode: true }).build({
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { "@_name": "seedpath conform", ...totals(suites.flatMap(({ cases }) => cases)), testsuite },
  });
  // XML has no way to write most control characters or a lone surrogate.
  await writeOutputFile(path, [escapeNonAscii(xml)]);
}
