// How `verify` words its findings for people.

import type { CallFault, CallVerdict, Mismatch, PlanDifference, Verdict } from "@seedpath/audit";
import { counted, quoted } from "@seedpath/audit/internal";
import type { GlobalSeed } from "@seedpath/core";
import type { Finding } from "./listing.js";

const MOST_NAMED = 5;

function listed(items: string[], show: (item: string) => string = String): string {
  const rest = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : "";
  return items.slice(0, MOST_NAMED).map(show).join(", ") + rest;
}

export function mismatchFinding(place: Mismatch): Finding {
  return { label: `line ${place.line}`, place, detail: `recorded ${place.recorded}, derived ${place.derived}` };
}

export function differenceFinding(place: PlanDifference): Finding {
  const { kind, line, path, planned, recorded, cause } = place;
  const details = {
    missing: path === null ? "the run has no such row" : `planned ${planned}`,
    extra: path === null ? "the plan has no such row" : `recorded ${recorded}`,
    doubled: "the run has this row on an earlier line too",
    different: `planned ${planned}, recorded ${recorded} (${cause})`,
  };
  return { label: line === null ? kind : `${kind} at line ${line}`, place, detail: details[kind] };
}

export function faultFinding(place: CallFault): Finding {
  return { label: `${place.kind.replace("-", " ")} at line ${place.line}`, place, detail: place.cause };
}

function faultsOfCalls({ total, failed, unseeded, not_sent, copies }: CallVerdict): (string | false)[] {
  return [
    unseeded > 0 && `${counted(unseeded, "call")} had no seed`,
    not_sent > 0 && `${counted(not_sent, "seed")} neither sent nor backed by a recording`,
    copies > 0 && `${counted(copies, "call")} repeated a request with the same seed, and got a copy`,
    failed === total && "no call succeeded",
  ];
}

const countsOfCalls = ({ total, answered, replayed, failed }: CallVerdict): string | false =>
  failed < total && `${answered} answered, ${replayed} replayed, ${failed} failed`;

/** Describes what the file holds, so that a reader can compare it with what was published. */
export function describeRun({ global_seeds, schemes, tasks, repetitions, paths, constant_paths }: Verdict): string {
  const seeds = `Global seed${global_seeds.length > 1 ? "s" : ""} ${listed(global_seeds)}`;
  const run = global_seeds.length > 0 ? `${seeds} (${listed(schemes)})` : "No global seed";
  const constants = constant_paths.length > 0 ? ` Constant: ${listed(constant_paths, quoted)}.` : "";
  return `${run}: ${counted(tasks, "task")}, ${counted(repetitions, "repetition")}, ${counted(paths, "path")}.${constants}`;
}

export function summarise(verdict: Verdict, wantedSeed: GlobalSeed | undefined): string {
  const { rows, rows_without_seeds, seeds_checked, seeds_mismatched, seeds_unchecked, against } = verdict;
  const row = verdict.calls ? "call" : "row";
  const otherRows = verdict.rows_with_other_global_seed;
  const differences = Object.entries(against ?? {})
    .filter(([, count]) => count > 0)
    .map(([kind, count]) => `${count.toLocaleString("en-US")} ${kind}`);
  const parts = [
    otherRows && `the global seed is not ${wantedSeed} in ${counted(otherRows, row)}`,
    differences.length > 0 && `the run is not the plan: ${differences.join(", ")}`,
    ...(verdict.calls ? faultsOfCalls(verdict.calls) : []),
    seeds_checked === 0
      ? `nothing could be checked in ${counted(rows, row)}`
      : `${counted(seeds_checked, "seed")} checked in ${counted(rows, row)}`,
    seeds_checked > 0 &&
      (seeds_mismatched === 0 ? "all match" : `${seeds_mismatched.toLocaleString("en-US")} mismatched`),
    seeds_unchecked > 0 && `${counted(seeds_unchecked, "seed")} could not be checked`,
    rows_without_seeds > 0 && !verdict.calls && `${counted(rows_without_seeds, "row")} without seeds`,
    verdict.calls && countsOfCalls(verdict.calls),
    against && differences.length === 0 && "the run has exactly the plan's rows and seeds",
  ];
  return parts.filter(Boolean).join("; ");
}
