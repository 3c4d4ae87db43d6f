// What the vectors cannot say: JavaScript's ways to call a sampler, and the paths that only this implementation has.
import { describe, expect, test } from "vitest";
import { defaultRng, RandomState, Rng } from "../src/index.js";
import { nearestLog } from "../src/nearest-log.js";

const samplers = [
  [Rng, "uniform", [], [0, 1]],
  [Rng, "normal", [], [0, 1]],
  [Rng, "standardNormal", [], []],
  [Rng, "exponential", [], [1]],
  [Rng, "lognormal", [], [0, 1]],
  [Rng, "gamma", [0.5], [1]],
  [Rng, "beta", [2, 3], []],
  [Rng, "dirichlet", [Float64Array.of(1, 2)], []],
  [Rng, "poisson", [], [1]],
  [Rng, "binomial", [100, 0.4], []],
  [RandomState, "random", [], []],
  [RandomState, "randint", [7], []],
  [RandomState, "uniform", [], [0, 1]],
  [RandomState, "normal", [], [0, 1]],
].map(([type, method, required, defaults]) => ({ name: `${type.name}.${method}`, type, method, required, defaults }));

describe.each(samplers)("$name", ({ type, method, required, defaults }) => {
  test.each([0, 1, 127, 128, 1001])("with size %d equals single draws, wherever its options stand", (size) => {
    const singly = new type(5);
    const expected = Array.from({ length: size }, () => singly[method](...required, ...defaults));
    const shortened = [0, 1, 2].map((count) => defaults.slice(0, count));
    for (const given of [...shortened, defaults.map(() => undefined)]) {
      const stream = new type(5);
      expect(stream[method](...required, ...given, { size })).toEqual(expected);
      expect(stream.toJSON()).toEqual(singly.toJSON());
    }
  });

  test("gives one draw for options without a size", () => {
    expect(new type(5)[method](...required, { size: undefined })).toEqual(new type(5)[method](...required));
  });
});

test("dirichlet takes -0 for 0, leaves alpha alone, and gives rows that share nothing", () => {
  const alpha = Object.freeze([-0, 0.01, -0, 0.02]);
  const rows = defaultRng(1).dirichlet(alpha, { size: 2 });
  expect(rows).toEqual(defaultRng(1).dirichlet([0, 0.01, 0, 0.02], { size: 2 }));
  expect(rows[0]).not.toBe(rows[1]);
});

test("a RandomState without a seed shows one that replays it, also after a copy", () => {
  const fresh = new RandomState();
  expect(fresh.entropy).not.toEqual(new RandomState(null).entropy);
  expect(new RandomState(fresh.entropy).random()).toBe(fresh.random());
  expect(RandomState.fromJSON(JSON.parse(JSON.stringify(fresh.clone()))).entropy).toEqual(fresh.entropy);
  expect(new RandomState(1).entropy).toBeUndefined();
});

// From Python's float(Decimal(value).ln()), with 60 digits.
test.each([
  [1, 0.0],
  [3, 1.0986122886681098],
  [1.0000000000000002, 2.2204460492503128e-16],
  [15.999999999999998, 2.772588722239781],
  [16, 2.772588722239781],
  [37.5, 3.624340932976365],
  [1000095, 13.81560555345206],
  [9000000009, 22.920490415282632],
  [9007199254740992, 36.7368005696771],
])("the nearest logarithm of %d is %d", (value, expected) => expect(nearestLog(value)).toBe(expected));
