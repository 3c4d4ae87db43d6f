// What JavaScript lets a caller get wrong. The refusals that every language shares are in the vectors.

import { SeedingError } from "@seedpath/core";
import { loadErrorCodes } from "@seedpath/spec";
import { describe, expect, test } from "vitest";
import { defaultRng, Mt19937, PythonRandom, RandomState, Rng, SeedSequence } from "../src/index.js";

const codes = loadErrorCodes();

function expectRefusal(action, code, cause) {
  expect(codes).toContain(code);
  expect(action).toThrow(SeedingError);
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringContaining(cause) }));
}

const calls = new Map([
  [
    Rng,
    [
      ["random", [5], "invalid-options", "{ size }, not 5"],
      ["random", [{ size: 2 ** 24 + 1 }], "invalid-size", "16777216"],
      ["integers", [], "invalid-range", "upper bound is undefined"],
      ["integers", [0, Number.NaN], "invalid-range", "NaN"],
      ["integers", [0.5, 3], "invalid-range", "0.5"],
      ["integers", [0, 2 ** 53], "invalid-range", "bigint"],
      ["integers", [0, "5"], "invalid-range", '"5"'],
      ["integers", [0, 5, { endPoint: true }], "invalid-options", "endPoint"],
      ["integers", [5, { endpoint: 1 }], "invalid-options", "true or false"],
      ["uniform", ["0", 1], "invalid-range", '"0"'],
      ["uniform", [0, 1, { size: 1.5 }], "invalid-size", "1.5"],
      ["normal", [Number.NaN], "invalid-range", "mean"],
      ["normal", [0, Number.POSITIVE_INFINITY], "invalid-range", "standard deviation"],
      ["normal", [{ size: 3 }, 1], "invalid-range", "mean"],
      ["normal", [{ loc: 3 }], "invalid-options", "loc"],
      ["standardNormal", [5], "invalid-options", "{ size }, not 5"],
      ["standardNormal", [{ dtype: "float32" }], "invalid-options", "dtype"],
      ["standardNormal", [undefined, "float32"], "invalid-options", "too many"],
      ["exponential", [Number.NaN], "invalid-range", "scale is NaN"],
      ["exponential", [-0], "invalid-range", "scale is -0"],
      ["exponential", [null], "invalid-range", "null"],
      ["exponential", [[1, 2]], "invalid-range", "an array"],
      ["exponential", [1, 5], "invalid-options", "{ size }, not 5"],
      ["exponential", [1, undefined, { size: 2 }], "invalid-options", "too many"],
      ["exponential", [{ size: -1 }], "invalid-size", "-1"],
      ["lognormal", [Number.POSITIVE_INFINITY], "invalid-range", "mean"],
      ["lognormal", [0, 1, { size: 2 ** 24 + 1 }], "invalid-size", "16777216"],
      ["gamma", [], "invalid-range", "shape is undefined"],
      ["gamma", [{ size: 2 }], "invalid-range", "shape is undefined"],
      ["gamma", [Number.POSITIVE_INFINITY], "invalid-range", "shape"],
      ["gamma", [2, { scale: 3 }], "invalid-options", "scale"],
      ["beta", [1, { size: 2 }], "invalid-range", "b is undefined"],
      ["beta", [Number.NaN, 1], "invalid-range", "a is NaN"],
      ["dirichlet", [3], "invalid-range", "array"],
      ["dirichlet", [[1, Number.NaN]], "invalid-range", "alpha[1]"],
      ["dirichlet", [[[1, 2]]], "invalid-range", "alpha[0]"],
      ["dirichlet", [[1, 1, 1], { size: 2 ** 23 }], "invalid-size", "length of alpha"],
      ["poisson", [1.0000001e10], "invalid-range", "Above 1e10"],
      ["poisson", ["3"], "invalid-range", '"3"'],
      ["binomial", [5.5, 0.5], "invalid-range", "n is 5.5"],
      ["binomial", [2 ** 53, 0.5], "invalid-range", "2^53 - 1"],
      ["binomial", [5n, 0.5], "invalid-range", "not a bigint"],
      ["binomial", [5, "0.5"], "invalid-range", '"0.5"'],
      ["binomial", [5], "invalid-range", "p is undefined"],
      ["bytes", [-1], "invalid-size", "length"],
      ["bytes", [], "invalid-size", "undefined"],
      ["bytes", [4, { size: 2 }], "invalid-options", "only the length"],
      ["fillRandom", [new Float32Array(2)], "invalid-items", "Float32Array"],
      ["fillNormal", [[0, 0]], "invalid-items", "Float64Array"],
      ["shuffle", [Object.freeze([1, 2])], "invalid-items", "frozen"],
      ["shuffle", ["ab"], "invalid-items", "in place"],
      ["permutation", [2 ** 40], "invalid-size", "16777216"],
      ["choice", [new Set([1])], "invalid-items", "spread"],
      ["choice", [2, { weights: [1, 1] }], "invalid-options", "weights"],
      ["choice", [2, { p: [1, 1] }], "invalid-weights", "adds up to 2"],
      ["choice", [2, { p: [1, "0"] }], "invalid-weights", "p[1]"],
      ["advance", [0.5], "invalid-range", "steps"],
      ["spawn", [-1], "invalid-size", "children"],
    ],
  ],
  [
    PythonRandom,
    [
      ["getrandbits", [64], "invalid-size", "getrandbits(64n)"],
      ["getrandbits", [2n ** 40n], "invalid-size", "16777216"],
      ["randrange", [5, undefined, 2], "invalid-range", "stop"],
      ["randint", [0, Number.NaN], "invalid-range", "NaN"],
      ["uniform", [0, Number.NaN], "invalid-range", "NaN"],
      ["choice", ["abc"], "invalid-items", "spread"],
      ["choices", [[]], "invalid-items", "no items"],
      ["choices", [2, [1, 1]], "invalid-options", "{ weights, cumWeights, k }"],
      ["choices", [2, { cum_weights: [1, 2] }], "invalid-options", "cum_weights"],
      ["choices", [2, { weights: [2, -1] }], "invalid-weights", "weights[1] is -1"],
      ["choices", [2, { cumWeights: [2, 1] }], "invalid-weights", "decreases at position 1"],
      ["sample", [5], "invalid-size", "k is undefined"],
    ],
  ],
  [
    RandomState,
    [
      ["random", [3], "invalid-options", "{ size }, not 3"],
      ["randint", [], "invalid-range", "upper bound is undefined"],
      ["randint", [0, 2.5], "invalid-range", "2.5"],
      ["randint", [0, 5, 3], "invalid-options", "{ size }, not 3"],
      ["randint", [5, { endpoint: true }], "invalid-options", "endpoint"],
      ["randint", [5, { dtype: "uint8" }], "invalid-options", "dtype"],
      ["randint", [0, 5, undefined, "uint8"], "invalid-options", "too many"],
      ["normal", [0, Number.NaN], "invalid-range", "NaN"],
      ["choice", [5, 2], "invalid-options", "{ size, replace, p }, not 2"],
      ["choice", [5, undefined, false], "invalid-options", "one object"],
      ["choice", [5, { shuffle: false }], "invalid-options", "shuffle"],
      ["choice", [2 ** 40, { replace: false }], "invalid-size", "16777216"],
      ["shuffle", ["ab"], "invalid-items", "in place"],
      ["permutation", [-1], "invalid-items", "-1"],
    ],
  ],
  [Mt19937, [["uniformInt", [6], "invalid-range", "upper bound is undefined"]]],
]);

for (const [type, rows] of calls) {
  describe(type.name, () => {
    test.each(rows)("%s(%o) is refused and leaves the stream alone", (method, args, code, cause) => {
      const stream = new type(42);
      expectRefusal(() => stream[method](...args), code, cause);
      expect(stream.toJSON()).toEqual(new type(42).toJSON());
    });
  });
}

test.each([1.5, Number.NaN, 2 ** 53, true, { seed: 1 }])("%o is no seed for any stream", (seed) => {
  for (const type of calls.keys()) expectRefusal(() => new type(seed), "invalid-stream-seed", "The seed is");
});

test("other bad ways to make a stream are refused", () => {
  expectRefusal(() => defaultRng("42"), "invalid-stream-seed", '"42"');
  expectRefusal(() => defaultRng([1, undefined]), "invalid-stream-seed", "undefined");
  expectRefusal(() => new RandomState(2 ** 32), "invalid-stream-seed", "array of them");
  expectRefusal(() => new RandomState(Uint32Array.of(5)), "invalid-stream-seed", "np.array([n])");
  expectRefusal(() => new Mt19937(), "invalid-stream-seed", "undefined");
  expectRefusal(() => Mt19937.fromSeedSeq(1), "invalid-stream-seed", "array");
  expectRefusal(() => new SeedSequence(1, { spawn_key: [1] }), "invalid-options", "spawnKey");
  expectRefusal(() => new SeedSequence(1, { spawnKey: 1 }), "invalid-stream-seed", "array");
  expectRefusal(() => new SeedSequence(1).generateState(1, "int64"), "invalid-options", "uint64");
});

test("a bare position cannot spawn", () => {
  const bare = Rng.fromJSON({ ...defaultRng(1).toJSON(), seed_sequence: null });
  expectRefusal(() => bare.spawn(1), "cannot-spawn", "seed_sequence");
});

test("an argument that only the peer has is refused, not dropped", () => {
  expectRefusal(() => new PythonRandom(1).sample([1, 2], 1, { counts: [5, 1] }), "invalid-options", "counts");
  expectRefusal(() => new PythonRandom(1).choice([1, 2], { weights: [5, 1] }), "invalid-options", "choices");
  expectRefusal(() => defaultRng(1).fillNormal(new Float64Array(1), 5, 2), "invalid-options", "standard");
});
