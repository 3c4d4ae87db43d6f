import { checkSeedGenerator } from "@seedpath/conformance";
import { expect, test } from "vitest";
import { brokenGenerators } from "./broken-generators.js";
import { plainGenerator } from "./plain-generator.js";

const { passed: laws, failures } = checkSeedGenerator(plainGenerator);

test("the generator passes without a mistake", () => {
  expect(failures).toEqual([]);
});

test("every law has a broken generator", () => {
  expect(new Set(brokenGenerators.map(({ law }) => law))).toEqual(new Set(laws));
});

for (const { name, law, factory } of brokenGenerators) {
  test(`${law} catches ${name}, and not by a crash`, () => {
    const { ok, failures } = checkSeedGenerator(factory);
    expect(ok).toBe(false);
    expect(failures.map((failure) => failure.law)).toContain(law);
    expect(failures.find((failure) => failure.law === law).message).not.toMatch(/^The generator threw/);
  });
}
