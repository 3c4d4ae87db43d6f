import { listProfiles, loadCases } from "@seedpath/spec";
import { meets, settled } from "@seedpath/spec/compare";
import { expect, test } from "vitest";

const bits = (value) => Buffer.from(Float64Array.of(value).buffer).swap64().toString("hex");
const demand = (value, relative = 2 ** -52, absolute = 0) => ({
  expected: { value },
  tolerance: [{ result: 0, relative, absolute }],
});

test.each([
  [1, 1 + 2 ** -52, true],
  [1, 1 + 2 ** -51, false],
  [-4, -4 - 2 ** -50, true],
  [1, -1, false],
  [1, Number.NaN, false],
  [0, Number.MIN_VALUE, false],
  [0, -0, false],
  [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY, true],
  [Number.POSITIVE_INFINITY, Number.MAX_VALUE, false],
  [Number.MAX_VALUE, Number.POSITIVE_INFINITY, false],
])("within one unit in the last place of %d, %d gives %s", (expected, actual, verdict) => {
  expect(meets(demand([bits(expected)]), { value: [bits(actual)] })).toBe(verdict);
});

test("an absolute tolerance adds to the relative one", () => {
  const verdicts = [2.75, 2.76].map((actual) => meets(demand([bits(2)], 0.25, 0.25), { value: [bits(actual)] }));
  expect(verdicts).toEqual([true, false]);
});

test("it reaches floats at any depth of its result, and nothing else there", () => {
  const result = (float, index) => [{ rows: [[bits(float)]], index }];
  expect(meets(demand(result(1, "7"), 0.5), { value: result(1.1, "7") })).toBe(true);
  expect(meets(demand(result(1, "7"), 0.5), { value: result(1, "8") })).toBe(false);
});

test("another result stays exact, though an integer of 16 digits looks like a float", () => {
  const actual = { value: [bits(1.1), "4000000000000001"] };
  const wanted = demand([bits(1), "4000000000000000"], 0.5);
  expect(meets(wanted, actual)).toBe(false);
  expect(settled(wanted, actual)).toEqual({ value: [bits(1), "4000000000000001"] });
});

test.each([
  { value: [] },
  { value: [[]] },
  { value: [[bits(1), bits(1)]] },
  { value: [[bits(1)], null] },
  { value: [bits(1)] },
  { value: [{ 0: bits(1) }] },
  { value: { 0: [bits(1)] } },
  { value: [[1]] },
  { value: [[bits(1).toUpperCase()]] },
  { value: null },
  { error: "invalid-range" },
  { fault: "crashed" },
])("the shape of %j is not excused", (actual) => expect(meets(demand([[bits(1)]], 0.5), actual)).toBe(false));

test("a case that allows a second answer takes those two and no third", () => {
  const either = { expected: { value: [] }, also: { error: "invalid-size" } };
  const answers = [{ value: [] }, { error: "invalid-size" }, { error: "invalid-range" }];
  expect(answers.map((actual) => meets(either, actual))).toEqual([true, true, false]);
});

test("every tolerance in the vectors names a result that holds floats, and never the closing raw draw", () => {
  const tolerant = listProfiles()
    .flatMap(loadCases)
    .filter(({ tolerance }) => tolerance);
  expect(tolerant.length).toBeGreaterThan(0);
  for (const { id, input, expected, tolerance } of tolerant) {
    for (const { result } of tolerance) {
      expect(input.calls[result].call, id).toMatch(/normal|exponential|gamma|beta|dirichlet|state/);
      expect(JSON.stringify(expected.value[result]), id).toMatch(/"[0-9a-f]{16}"/);
    }
  }
});
