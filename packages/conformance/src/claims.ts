// What follows from a handshake: which cases apply, and what a pass would leave unproven.
import { type Case, listProfiles } from "@seedpath/spec";
import { buildsOn } from "@seedpath/spec/profiles";
import type { ProfileResult } from "@seedpath/spec/types/conformance-report";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import { loadExactCases } from "@seedpath/spec/vectors";
import { excerpt, ProtocolError } from "./line-process.js";

export interface ProfilePlan {
  result: ProfileResult;
  toRun: Case[];
  /** The kind of input of each case that is not applicable. */
  skipped: string[];
}

export function checkClaims({ profiles }: Handshake): void {
  const unknown = profiles.find((profile) => !listProfiles().includes(profile));
  if (profiles.length > 0 && unknown === undefined) return;
  const claim = unknown === undefined ? "no profile" : `the unknown profile ${excerpt(unknown)}`;
  throw new ProtocolError(`claimed ${claim} (this release has ${listProfiles().join(", ")})`);
}

/** Lists every case as not run, so that a run that is cut short still shows what it left out. */
export function planProfile(profile: string, { profiles, cannot_represent }: Handshake, filter = ""): ProfilePlan {
  const lacks = buildsOn(profile).filter((foundation) => !profiles.includes(foundation));
  const plan: ProfilePlan = { result: { profile, cases: {}, fuzzed: 0, lacks }, toRun: [], skipped: [] };
  for (const vector of loadExactCases(profile)) {
    const unrepresentable = cannot_represent?.find((kind) => kind === vector.needs);
    plan.result.cases[vector.id] = unrepresentable ? "not-applicable" : "not-run";
    if (unrepresentable) plan.skipped.push(unrepresentable);
    else if (vector.id.includes(filter)) plan.toRun.push(vector);
  }
  return plan;
}

export function countSkipped(plans: ProfilePlan[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const kind of plans.flatMap(({ skipped }) => skipped).sort()) counts[kind] = (counts[kind] ?? 0) + 1;
  return counts;
}
