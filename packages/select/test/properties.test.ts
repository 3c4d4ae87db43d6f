import { DefaultSeedGenerator } from "@seedpath/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { costOf } from "../src/cost.js";
import { assign, order, pick, sample, unit } from "../src/index.js";

const settings = { seed: 15, numRuns: 200 };
const text = fc.string({ unit: "grapheme", maxLength: 4 });
const positive = fc.oneof(
  fc.integer({ min: 1, max: 4 }),
  fc.double({ min: 5e-324, noNaN: true, noDefaultInfinity: true }),
);
const items = fc.uniqueArray(fc.record({ id: text, weight: positive }), {
  selector: ({ id }) => id,
  minLength: 2,
  maxLength: 40,
});
const named = fc.record({ seed: fc.bigInt(), name: text });
const key = ({ id }) => id;
const weight = (item) => item.weight;
const options = fc
  .tuple(named, fc.boolean())
  .map(([each, weighted]) => ({ ...each, key, ...(weighted && { weight }) }));
const groupsOf = (list) => new Map(list.map((item) => [item.id, item.weight]));
const holds = (...parts) => fc.assert(fc.property(...parts), settings);

test("the order of the input plays no part", () => {
  const twoOrders = items.chain((list) =>
    fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })),
  );
  holds(twoOrders, options, named, ([list, shuffled], chosen, plain) => {
    expect(order(shuffled, chosen)).toEqual(order(list, chosen));
    expect(sample(shuffled, 2, chosen)).toEqual(sample(list, 2, chosen));
    expect(pick(shuffled, chosen)).toBe(pick(list, chosen));
    expect(assign("k", groupsOf(shuffled), plain)).toBe(assign("k", groupsOf(list), plain));
  });
});

test("adding or removing an item reorders no other, and changes a sample by at most one member", () => {
  holds(items, options, fc.nat(), ([extra, ...rest], chosen, size) => {
    const [all, k] = [[extra, ...rest], size % (rest.length + 1)];
    expect(order(all, chosen).filter((item) => item !== extra)).toEqual(order(rest, chosen));
    const before = sample(rest, k, chosen);
    expect([[], [extra]]).toContainEqual(sample(all, k, chosen).filter((item) => !before.includes(item)));
  });
});

test("samples nest as k grows, and a pick is the sample of one", () => {
  holds(items, options, (list, chosen) => {
    const ordered = order(list, chosen);
    for (let k = 0; k <= list.length; k++) expect(sample(list, k, chosen)).toEqual(ordered.slice(0, k));
    expect(pick(list, chosen)).toBe(ordered[0]);
  });
});

test("a new group, or a raised weight, moves items only into that group", () => {
  holds(items, positive, named, text, ([changed, ...rest], other, plain, item) => {
    const withWeight = (value) => assign(item, groupsOf([...rest, { ...changed, weight: value }]), plain);
    const [lower, higher] = [Math.min(changed.weight, other), Math.max(changed.weight, other)];
    expect([assign(item, groupsOf(rest), plain), changed.id]).toContain(withWeight(lower));
    expect([withWeight(lower), changed.id]).toContain(withWeight(higher));
  });
});

test("equal weights give the unweighted order", () => {
  holds(items, positive, named, (list, equal, plain) => {
    expect(order(list, { ...plain, key, weight: () => equal })).toEqual(order(list, { ...plain, key }));
  });
});

test("a rank is the constant wide seed of the key", () => {
  holds(named, text, ({ seed, name }, taskId) => {
    const generator = new DefaultSeedGenerator({ globalSeed: seed, taskId, scheme: "wide" });
    expect(unit(taskId, { seed, name }) * 2 ** 53).toBe(generator.deriveSeed(name, { perRepetition: false }));
  });
});

test("the cost equals the loop of rule select-4", () => {
  function stepByStep(rank) {
    let [m, cost] = [(2 ** 53 - rank) / 2 ** 53, 0];
    for (; m < 1; m *= 2) cost++;
    for (let bit = 1; bit <= 47; bit++) {
      m *= m;
      if (m >= 2) [m, cost] = [m / 2, cost - 2 ** -bit];
    }
    return cost;
  }
  const ranks = fc.sample(fc.integer({ min: 0, max: 2 ** 53 - 1 }), { seed: 15, numRuns: 50_000 });
  expect(ranks.filter((rank) => !Object.is(costOf(rank), stepByStep(rank)))).toEqual([]);
});

test("the cost is near the logarithm, and never falls as the rank rises", () => {
  holds(fc.integer({ min: 0, max: 2 ** 53 - 200 }), fc.nat(128), (rank, step) => {
    expect(Math.abs(costOf(rank) + Math.log2(1 - rank / 2 ** 53))).toBeLessThan(2 ** -45);
    expect(costOf(rank + step)).toBeGreaterThanOrEqual(costOf(rank));
  });
});
