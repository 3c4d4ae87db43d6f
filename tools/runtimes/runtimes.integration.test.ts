// The vectors of the core, random and select packages in every supported runtime, with WebAssembly allowed and forbidden.
import { loadCases } from "@seedpath/spec";
import { UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { expect, test } from "vitest";
import { expectToMeet } from "../vector-tests.js";
import { profiles } from "./answer-all.js";
import { runtimes } from "./runtimes.js";

const cases = Object.keys(profiles)
  .flatMap((profile) => loadCases(profile).map((vector) => ({ ...vector, profile })))
  .filter(({ needs }) => !UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs));
const requests = JSON.stringify(cases.map(({ id, profile, op, input }) => ({ id, profile, op, input })));

for (const [name, run] of Object.entries(runtimes)) {
  for (const usesWebAssembly of [true, false]) {
    test(`${name} passes ${cases.length} vectors ${usesWebAssembly ? "with" : "without"} WebAssembly`, async () => {
      const { answers, ...host } = JSON.parse(await run(requests, usesWebAssembly));
      expect(host).toEqual({ hasFreshEntropy: true, usesWebAssembly });
      for (const vector of cases) expectToMeet(vector, answers[vector.id], vector.id);
    });
  }
}
