import { loadCases } from "@seedpath/spec";
import { answer, type Operations, UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { type Demand, meets, settled } from "@seedpath/spec/compare";
import { describe, expect, test } from "vitest";

/** Judges an answer as the runner does, after the JSON of the protocol, and shows the difference of a wrong one. */
export function expectToMeet(demand: Demand, given: unknown, label?: string): void {
  const actual: unknown = JSON.parse(JSON.stringify(given));
  if (meets(demand, actual)) return;
  expect(settled(demand, actual), label).toStrictEqual(demand.expected);
  expect.unreachable(label);
}

/** Declares one test per vector case, for each profile of a package's `operations.ts`. */
export function testVectors(profiles: Record<string, Operations>): void {
  for (const [profile, operations] of Object.entries(profiles)) {
    describe(profile, () => {
      for (const vector of loadCases(profile)) {
        const { id, op, input, needs } = vector;
        if (needs && UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs)) continue;
        test(id, async () => expectToMeet(vector, await answer(operations, op, input)));
      }
    });
  }
}
