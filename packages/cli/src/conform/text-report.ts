import { counted, printable } from "@seedpath/audit/internal";
import type { CaseStatus, ConformanceReport, ProfileResult } from "@seedpath/spec/types/conformance-report";
import { formatTable } from "../table.js";
import { colour, print } from "../terminal.js";
import { describeFailure } from "./describe-failure.js";

const MOST_FAILURES_SHOWN = 8;
const STDERR_LINES_SHOWN = 20;

const HEADINGS: Record<CaseStatus, string> = {
  passed: "Passed",
  failed: "Failed",
  "known-failure": "Known failures",
  "not-applicable": "Not applicable",
  "not-run": "Not run",
};

export const printableLines = (text: string): string => text.split(/\r?\n/).map(printable).join("\n");

function count(results: ProfileResult[], status: CaseStatus): number {
  return results.flatMap(({ cases }) => Object.values(cases)).filter((other) => other === status).length;
}

function profileTable({ profiles, fuzz_seed }: ConformanceReport): string {
  const statuses = (Object.keys(HEADINGS) as CaseStatus[]).filter(
    (status) => status === "passed" || status === "failed" || count(profiles, status) > 0,
  );
  const ifFuzzed = <T>(cell: T): T[] => (fuzz_seed === null ? [] : [cell]);
  return formatTable(
    ["Profile", ...statuses.map((status) => HEADINGS[status]), ...ifFuzzed("Fuzzed")],
    profiles.map((result) => [
      result.profile,
      ...statuses.map((status) => count([result], status)),
      ...ifFuzzed(result.fuzzed),
    ]),
  );
}

function printStderr(stderr: string): void {
  if (stderr.trim() === "") return;
  const tail = printableLines(stderr.trimEnd()).split("\n").slice(-STDERR_LINES_SHOWN);
  print(`The end of its standard error:\n${tail.map((line) => `  | ${line}\n`).join("")}`);
}

/** One mistake can fail hundreds of cases, so only the first failure of each rule is shown. */
function printFailures({ failures, verdict, stderr }: ConformanceReport): void {
  const generated = failures.filter(({ rule }) => !rule);
  const firstOfRule = failures.filter(
    (failure) => failure.rule && failure === failures.find(({ rule }) => rule?.id === failure.rule?.id),
  );
  const shown = [...firstOfRule.slice(0, MOST_FAILURES_SHOWN), ...generated];
  for (const failure of shown) {
    print(`${colour.red("FAIL")} ${colour.bold(failure.id)}\n${printableLines(describeFailure(failure))}\n`);
    printStderr(failure.stderr ?? "");
  }
  const hidden = failures.length - shown.length;
  if (hidden > 0)
    print(
      `${counted(hidden, "more failure")} not shown. --json lists all, and --filter runs the ones that you choose.\n`,
    );
  const isShown = shown.some((failure) => failure.stderr === stderr);
  if ((verdict === "failed" || verdict === "broken") && !isShown) printStderr(stderr);
}

/** What the verdict does not cover, as sentences to follow it. */
function limitsOfVerdict({ skipped_inputs = {}, profiles }: ConformanceReport): string[] {
  const skipped = Object.entries(skipped_inputs).map(([kind, cases]) => `${kind} (${counted(cases, "case")})`);
  const lacking = profiles.flatMap(({ profile, lacks = [] }) =>
    lacks.length > 0 ? [`${profile} builds on ${lacks.join(", ")}`] : [],
  );
  return [
    ...(skipped.length > 0 ? [`Skipped, as input that it cannot represent: ${skipped.join(", ")}.`] : []),
    ...(lacking.length > 0 ? [`Not claimed, and so not checked: ${lacking.join("; ")}.`] : []),
  ];
}

function verdictLine({ verdict, implementation, profiles, failures, problems }: ConformanceReport): string {
  const name = printable(implementation ?? "the process");
  const passed = `${counted(count(profiles, "passed"), "case")} passed`;
  switch (verdict) {
    case "conformant":
      return `${colour.green("CONFORMANT")}: ${name}, in ${profiles.map(({ profile }) => profile).join(", ")}. ${passed}.`;
    case "partial":
      return `${colour.yellow("PARTIAL")}: ${name}. ${passed}, but a run with a filter or known failures does not prove conformance.`;
    case "failed":
      return `${colour.red("FAILED")}: ${name}, with ${counted(failures.length + problems.length, "failure")}. ${passed}.`;
    case "broken":
      return `${colour.red("BROKEN")}: ${name} did not follow the protocol.${profiles.length > 0 ? ` ${passed}.` : ""}`;
  }
}

export function printReport(report: ConformanceReport): void {
  printFailures(report);
  if (report.profiles.length > 0) print(profileTable(report));
  if (report.fuzz_seed !== null) print(`The generated inputs repeat with --seed ${report.fuzz_seed}.`);
  for (const problem of report.problems) print(printable(problem));
  print([verdictLine(report), ...limitsOfVerdict(report)].join(" "));
}
