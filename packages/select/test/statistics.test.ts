// Every count here is fixed by its seed. The limits are chi-squared quantiles at 0.999, by degrees of freedom.
import { expect, test } from "vitest";
import { assign, order, pick, unit } from "../src/index.js";

const LIMITS = { 3: 16.27, 11: 31.26, 23: 49.73, 24: 51.18 };
const TRIALS = 20_000;
const weights = { a: 1, b: 2, c: 3, d: 14 };
const names = Object.keys(weights);

/** `chances` has the probability of every outcome that `draw` may give. */
function fits(chances, draw) {
  const counts = new Map();
  for (let trial = 0; trial < TRIALS; trial++) {
    const outcome = draw(trial);
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  expect(Object.keys(chances)).toEqual(expect.arrayContaining([...counts.keys()]));
  const terms = Object.entries(chances).map(
    ([outcome, p]) => ((counts.get(outcome) ?? 0) - p * TRIALS) ** 2 / (p * TRIALS),
  );
  return terms.reduce((sum, term) => sum + term) < LIMITS[terms.length - 1];
}

const shares = Object.fromEntries(names.map((name) => [name, weights[name] / 20]));
const weight = (name) => weights[name];

test("picks and groups follow their weights", () => {
  expect(fits(shares, (seed) => pick(names, { seed, name: "model", weight }))).toBe(true);
  expect(fits(shares, (row) => assign(row, weights, { seed: 42, name: "split" }))).toBe(true);
  expect(fits({ ...shares, c: 0.17, d: 0.68 }, (seed) => pick(names, { seed, name: "model", weight }))).toBe(false);
});

test("the second item is drawn from the rest by weight", () => {
  const pairs = names.flatMap((x) =>
    names.filter((y) => y !== x).map((y) => [x + y, (shares[x] * shares[y]) / (1 - shares[x])]),
  );
  const firstTwo = (seed) => order(names, { seed, name: "n", weight }).slice(0, 2).join("");
  expect(fits(Object.fromEntries(pairs), firstTwo)).toBe(true);
});

test("every order is as likely as any other", () => {
  const extend = (start) => names.filter((name) => !start.includes(name)).map((name) => start + name);
  const chances = Object.fromEntries(
    names
      .flatMap(extend)
      .flatMap(extend)
      .flatMap(extend)
      .map((each) => [each, 1 / 24]),
  );
  expect(fits(chances, (question) => order(names, { seed: 42, name: `answers/${question}` }).join(""))).toBe(true);
});

test("different names, and neighbouring seeds, are independent", () => {
  const cells = Object.fromEntries(
    Array.from({ length: 25 }, (_, cell) => [`${Math.floor(cell / 5)},${cell % 5}`, 1 / 25]),
  );
  const together = (...both) => fits(cells, (row) => both.map((options) => Math.floor(5 * unit(row, options))).join());
  const subset = { seed: 42, name: "subset" };
  expect(together(subset, { seed: 42, name: "split" })).toBe(true);
  expect(together(subset, { seed: 43, name: "subset" })).toBe(true);
  expect(together(subset, subset)).toBe(false);
});
