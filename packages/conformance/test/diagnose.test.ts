import { loadCases } from "@seedpath/spec";
import { answer } from "@seedpath/spec/answer";
import { expect, test } from "vitest";
import { bundleProfiles } from "../../../tools/mutants/bundle.js";
import mutants from "../../../tools/mutants/tables/core.js";
import { diagnose } from "../src/diagnose.js";

test.each([
  ["no-mask", "not clearing the top bit"],
  ["shift-for-mask", "a shift in place of the mask"],
  ["modulo-for-mask", "modulo 2^31 - 1 in place of the mask"],
  ["little-endian", "little-endian order"],
  ["last-four-bytes", "the digest's last 4 bytes"],
  ["utf-16", "hashing UTF-16 in place of UTF-8"],
  ["low-53-bits", "a mask in place of the shift"],
  ["trimmed-slashes", undefined],
])("every wrong seed of the mutant %s is put down to: %s", async (name, hunts) => {
  const mutant = mutants.find((candidate) => candidate.name === name);
  const operations = (await bundleProfiles("core", mutant))[mutant.profile];
  const diagnoses = new Set();
  for (const { op, input, expected, explain } of loadCases(mutant.profile).filter(({ explain }) => explain?.message)) {
    const actual = await answer(operations, op, input);
    if (actual.value !== expected.value) diagnoses.add(diagnose(mutant.profile, explain.message, actual)?.hunts);
  }
  expect([...diagnoses]).toEqual([hunts]);
});

test("the right seed as a number is told from a wrong seed", () => {
  expect(diagnose("classic", "42:t:0:agent", { value: 1353160734 }).hunts).toContain("JSON number");
  expect(diagnose("classic", "42:t:0:agent", { value: 7 })).toBeUndefined();
});
