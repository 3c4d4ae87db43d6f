import { loadCases } from "@seedpath/spec";
import { answer } from "@seedpath/spec/answer";
import { expect, test, vi } from "vitest";

// Spies go in before the operations are loaded, since those keep some methods as values.
vi.mock("../src/index.js", async (original) => {
  const exported = Object.entries(await original());
  return Object.fromEntries(
    exported.map(([name, value]) => [name, value.toString().startsWith("class") ? value : vi.fn(value)]),
  );
});

function spyOnMethods(owner, label) {
  const methods = Object.entries(Object.getOwnPropertyDescriptors(owner)).filter(
    ([name, { value }]) => typeof value === "function" && name !== "constructor",
  );
  return methods.map(([name]) => [`${label}.${name}`, vi.spyOn(owner, name)]);
}

test("every public function and method is reached by a vector", async () => {
  const spies = Object.entries(await import("../src/index.js")).flatMap(([name, value]) =>
    vi.isMockFunction(value) ? [[name, value]] : [...spyOnMethods(value, name), ...spyOnMethods(value.prototype, name)],
  );
  const { profiles } = await import("../src/operations.js");
  for (const [profile, operations] of Object.entries(profiles)) {
    for (const { op, input } of loadCases(profile)) await answer(operations, op, input);
  }
  expect(spies.map(([name]) => name)).toEqual(expect.arrayContaining(["defaultRng", "Rng.normal", "Mt19937.fromJSON"]));
  expect(spies.filter(([, spy]) => spy.mock.calls.length === 0).map(([name]) => name)).toEqual([]);
});
