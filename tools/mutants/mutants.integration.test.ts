// One table alone: npx vitest run tools/mutants/mutants.integration.test.ts -t "^core "
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { listProfiles, loadCases } from "@seedpath/spec";
import { answer, UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { meets } from "@seedpath/spec/compare";
import { describe, expect, test } from "vitest";
import { bundleProfiles } from "./bundle.js";

const casesByProfile = new Map();

function casesOf(profile) {
  if (!casesByProfile.has(profile)) casesByProfile.set(profile, loadCases(profile));
  return casesByProfile.get(profile).filter(({ needs }) => !UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs));
}

/** Stops at the first wrong answer. Answers go through JSON, as they would through the protocol. */
async function judge(profiles, profile) {
  let crash: string | undefined;
  for (const vector of casesOf(profile)) {
    const { id, op, input } = vector;
    const actual = JSON.parse(JSON.stringify(await answer(profiles[profile], op, structuredClone(input))));
    if ("fault" in actual) crash ??= `only crashes, first at ${id}: ${actual.fault}`;
    else if (!meets(vector, actual)) return `answers wrongly at ${id}`;
  }
  return crash ?? "passes every case";
}

const profilesWithMutants = new Set();
const unpatchedPackages = new Set();

for (const file of readdirSync(join(import.meta.dirname, "tables"))) {
  const table = basename(file, ".ts");
  // A package may have several tables, such as core.ts and core.manifest.ts.
  const [packageName] = table.split(".");
  const { default: mutants } = await import(`./tables/${table}.ts`);
  for (const { profile } of mutants) profilesWithMutants.add(profile);

  if (!unpatchedPackages.has(packageName)) {
    unpatchedPackages.add(packageName);
    test(`${packageName} passes without a patch`, async () => {
      const profiles = await bundleProfiles(packageName);
      for (const profile of Object.keys(profiles)) expect(await judge(profiles, profile)).toBe("passes every case");
    });
  }

  describe(table, () => {
    for (const mutant of mutants) {
      test(`${mutant.profile} catches ${mutant.name}`, async () => {
        expect(await judge(await bundleProfiles(packageName, mutant), mutant.profile)).toMatch(/^answers wrongly/);
      });
    }
  });
}

test("every profile has mutants", () => expect(profilesWithMutants).toEqual(new Set(listProfiles())));
