import { loadCases } from "@seedpath/spec";
import { answer, type Operations, UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { describe, expect, test } from "vitest";

/** Declares one test per vector case, for each profile of a package's `operations.ts`. */
export function testVectors(profiles: Record<string, Operations>): void {
  for (const [profile, operations] of Object.entries(profiles)) {
    describe(profile, () => {
      for (const { id, op, input, expected, needs } of loadCases(profile)) {
        if (needs && UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs)) continue;
        test(id, async () => expect(await answer(operations, op, input)).toEqual(expected));
      }
    });
  }
}
