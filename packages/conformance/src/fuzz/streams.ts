import fc, { type Arbitrary } from "fast-check";
import { pcg64Position, twisterPosition } from "./positions.js";
import {
  type Call,
  call,
  count,
  decimal,
  type FuzzInputs,
  floatBits,
  listOf,
  mostly,
  object,
  text,
  word,
} from "./values.js";

const INT64 = 2n ** 63n;

/** A sampler's call, with the fields of each part. */
function draw(name: string, ...parts: Arbitrary<object>[]): Arbitrary<object> {
  return fc.tuple(...parts).map((fields) => Object.assign({ call: name }, ...fields));
}

const perhaps = (fields: Record<string, Arbitrary<unknown>>): Arbitrary<object> =>
  fc.record(fields, { requiredKeys: [], noNullPrototype: true });

/** The raw draw at the end exposes a sampler that consumed too much. */
function run(start: Arbitrary<object>, samplers: Arbitrary<object>[]): Arbitrary<Call> {
  const shared = fc.constantFrom("raw", "clone", "restore").map((name) => ({ call: name }));
  const calls = listOf(fc.oneof(shared, ...samplers), 0, 5);
  return call(
    "run",
    fc.tuple(start, calls).map(([fields, list]) => ({ ...fields, calls: [...list, { call: "raw" }] })),
  );
}

/** Two integers in rising order, under these names. Where they are equal, a half-open range is refused. */
function bounds(low: string, high: string, bound: bigint): Arbitrary<object> {
  const end = decimal(-bound, bound - 1n);
  return fc
    .tuple(end, end)
    .map(([a, b]) => (BigInt(a) <= BigInt(b) ? { [low]: a, [high]: b } : { [low]: b, [high]: a }));
}

function floatBounds(low: string, high: string): Arbitrary<object> {
  const end = fc.integer().map((thousandths) => thousandths / 1000);
  return fc.tuple(end, end).map(([a, b]) => ({ [low]: floatBits(Math.min(a, b)), [high]: floatBits(Math.max(a, b)) }));
}

const size = perhaps({ size: count(0, 6) });
const few = object({ population: fc.oneof(count(1, 20), listOf(fc.string(), 1, 5)) });
const many = object({ population: decimal(1n, 2n ** 53n - 1n) });
const weights = listOf(fc.integer({ min: 1, max: 100 }), 1, 8);

/**
 * A population, and how many distinct items to take from it. Both NumPy and CPython choose their method by its size.
 */
function subset(key: string): Arbitrary<object> {
  const sizes = fc.oneof(
    fc.tuple(fc.integer({ min: 1, max: 120 }), fc.nat(30)),
    fc.tuple(decimal(2n ** 16n, 2n ** 53n - 1n).map(Number), fc.nat(6)),
    fc.tuple(fc.integer({ min: 9990, max: 10_100 }), fc.nat(600)),
  );
  return sizes.map(([items, taken]) => ({
    population: String(items),
    [key]: String(Math.min(items, taken)),
    digest: taken > 30,
  }));
}

const probabilities = fc.tuple(weights, fc.nat()).map(([list, taken]) => {
  const total = list.reduce((sum, weight) => sum + weight);
  return {
    population: String(list.length),
    p: list.map((weight) => floatBits(weight / total)),
    size: String(1 + (taken % list.length)),
  };
});

const entropy = decimal(0n, 2n ** 200n);
const sequence = object({
  seed: fc.oneof(entropy, listOf(entropy, 1, 3)),
  spawn_key: listOf(decimal(0n, 2n ** 64n), 0, 2),
});

/** A lone bound arrives as `low`. Only with `endpoint` must it stay below 2^63, so either may be refused. */
const integerBounds = fc.oneof(bounds("low", "high", INT64), object({ low: decimal(-1n, INT64) }));

const numpySamplers = [
  draw("random", size),
  draw("integers", integerBounds, perhaps({ endpoint: fc.boolean() }), size),
  draw(
    "uniform",
    mostly(floatBounds("low", "high"), perhaps({ low: fc.nat(20).map((tenths) => floatBits(tenths / 10)) })),
    size,
  ),
  // These calls have no loc or scale, because only then are values in the tail rounded enough to be equal on every
  // host.
  draw("normal", size),
  draw("fill_normal", object({ size: count(0, 300), digest: fc.constant(true) })),
  draw("fill_random", object({ size: count(0, 6) })),
  draw("shuffle", few),
  draw("permutation", few),
  draw("choice", fc.oneof(few, many), size),
  draw("choice", subset("size"), object({ replace: fc.constant(false), shuffle: fc.boolean() })),
  draw("choice", probabilities, object({ replace: fc.boolean() })),
  draw("advance", object({ steps: decimal(-(2n ** 127n), 2n ** 127n) })),
  draw("state"),
];

/** A stream that starts from a position has no seed sequence to spawn from. */
const spawn = draw("spawn", object({ count: count(2, 3) }), perhaps({ follow: count(0, 1) }));

export const numpy: FuzzInputs = () =>
  mostly(
    fc.oneof(run(sequence, [...numpySamplers, spawn]), run(object({ state: pcg64Position }), numpySamplers)),
    call(
      "generate_state",
      fc
        .tuple(sequence, count(1, 9), fc.constantFrom("uint32", "uint64"))
        .map(([fields, count, type]) => ({ ...fields, count, type })),
    ),
  );

const weighted = fc.tuple(weights, fc.boolean()).map(([list, cumulative]) => ({
  population: String(list.length),
  [cumulative ? "cum_weights" : "weights"]: (cumulative ? list.toSorted((a, b) => a - b) : list).map((weight) =>
    floatBits(weight / 10),
  ),
}));

const savedTwister = object({ state: twisterPosition });

export const cpython: FuzzInputs = () =>
  run(fc.oneof(object({ seed: decimal(-(2n ** 200n), 2n ** 200n) }), object({ text }), savedTwister), [
    draw("random"),
    draw("uniform", floatBounds("a", "b")),
    draw("getrandbits", object({ k: count(0, 130) })),
    draw("randrange", bounds("start", "stop", 2n ** 100n), perhaps({ step: count(-3, 9) })),
    draw("randrange", object({ start: decimal(-1n, 2n ** 100n) })),
    draw("randint", bounds("a", "b", 2n ** 100n)),
    draw("choice", fc.oneof(few, many)),
    draw("choices", fc.oneof(few, many, weighted), perhaps({ k: count(0, 6) })),
    draw("sample", subset("k")),
    draw("shuffle", few),
  ]);

export const mt19937: FuzzInputs = () =>
  run(
    fc.oneof(
      object({ seed: mostly(word, decimal(2n ** 32n, INT64 - 1n)) }),
      object({ seed_seq: listOf(word, 0, 5) }),
      savedTwister,
    ),
    [
      mostly(
        draw("uniform_int", bounds("min", "max", INT64), perhaps({ times: count(1, 6) })),
        // Past the renewal of the engine's 624 words.
        draw("raw", object({ times: count(600, 700), digest: fc.constant(true) })),
      ),
    ],
  );
