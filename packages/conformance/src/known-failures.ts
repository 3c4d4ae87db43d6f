import type { CaseStatus, ProfileResult } from "@seedpath/spec/types/conformance-report";

const WHY_STALE: Partial<Record<CaseStatus | "absent", string>> = {
  passed: "now passes",
  "not-applicable": "is not applicable",
  absent: "is not a case of any claimed profile",
};

/**
 * Finds known failures that no longer fail. Leaving them in the list would hide the failure if it came back. An entry
 * that the filter left out is not checked.
 */
export function staleEntries(knownFailures: ReadonlySet<string>, results: ProfileResult[]): string[] {
  const statuses = new Map(results.flatMap(({ cases }) => Object.entries(cases)));
  return [...knownFailures].flatMap((id) => {
    const reason = WHY_STALE[statuses.get(id) ?? "absent"];
    return reason ? [`The known failure ${id} is stale: it ${reason}. Remove it from the list.`] : [];
  });
}
