// The profiles numpy-distributions and numpy-legacy, whose floats have a tolerance.
import type { Tolerance } from "@seedpath/spec/types/vectors";
import fc, { type Arbitrary } from "fast-check";
import { type Call, count, decimal, type FuzzInputs, floatBits, listOf, mostly, object, word } from "./values.js";

type Fields = Record<string, unknown>;

/** A call, and how far the floats of its result may be from the reference's. */
interface Step {
  fields: Fields;
  allowance?: Omit<Tolerance, "result">;
}

const LAST_PLACES = { relative: 2e-15, absolute: 0 };
/** It holds for shapes from 0.01 up, so smaller ones are left to the vectors. */
const AMPLIFIED = { relative: 1e-12, absolute: 1e-300 };
const INT64 = 2n ** 63n;

function step(call: string, fields: Arbitrary<object>, allowance?: Step["allowance"]): Arbitrary<Step> {
  return fields.map((given) => ({ fields: { call, ...given }, allowance }));
}

/** Fields of which only `required` are always there. */
function some(fields: Record<string, Arbitrary<unknown>>, ...required: string[]): Arbitrary<Fields> {
  return fc.record({ ...fields, size: count(0, 6) }, { requiredKeys: required as never[], noNullPrototype: true });
}

function run(start: Arbitrary<object>, samplers: Arbitrary<Step>[]): Arbitrary<Call> {
  const shared = fc.constantFrom("raw", "clone", "restore").map((call): Step => ({ fields: { call } }));
  return fc.tuple(start, listOf(fc.oneof(shared, ...samplers), 1, 5)).map(([fields, steps]) => ({
    op: "run",
    input: { ...fields, calls: [...steps.map((each) => each.fields), { call: "raw" }] },
    tolerance: steps.flatMap(({ allowance }, result) => (allowance ? [{ result, ...allowance }] : [])),
  }));
}

/** Spread evenly over the powers of ten, with the values at which a sampler changes its method. */
function magnitude(lowest: number, highest: number, ...edges: number[]): Arbitrary<number> {
  const spread = fc.noBias(fc.integer({ min: 1000 * lowest, max: 1000 * highest })).map((log) => 10 ** (log / 1000));
  return edges.length === 0 ? spread : fc.oneof({ arbitrary: spread, weight: 3 }, fc.constantFrom(...edges));
}

const signed = fc.integer({ min: -50_000, max: 50_000 }).map((thousandths) => thousandths / 1000);
const scale = magnitude(-3, 3, 0, 1).map(floatBits);
const shape = magnitude(-2, 3, 0.1, 1, 1 + 2 ** -52, 1 - 2 ** -53).map(floatBits);
const zero = fc.constant(floatBits(0));
const negative = fc.constantFrom(-1, -1e-300, Number.NEGATIVE_INFINITY).map(floatBits);
const probability = fc.oneof(
  magnitude(-12, 0, 0, 0.5, 1),
  magnitude(-3, 0).map((chance) => 1 - chance),
);

export const numpyDistributions: FuzzInputs = () =>
  run(object({ seed: decimal(0n, 2n ** 200n) }), [
    step("standard_normal", some({}), LAST_PLACES),
    step("exponential", some({ scale: mostly(scale, negative) }), LAST_PLACES),
    step("exponential", object({ size: count(100, 400), last: count(1, 3) }), LAST_PLACES),
    step("lognormal", some({ mean: signed.map(floatBits), sigma: magnitude(-3, 1, 0).map(floatBits) }), AMPLIFIED),
    step("gamma", some({ shape: mostly(shape, zero, negative), scale }, "shape"), AMPLIFIED),
    step("beta", some({ a: mostly(shape, zero, negative), b: shape }, "a", "b"), AMPLIFIED),
    ...[shape, magnitude(-2, -1).map(floatBits)].map((part) =>
      step("dirichlet", some({ alpha: listOf(mostly(part, zero), 0, 5) }, "alpha"), { ...AMPLIFIED, absolute: 1e-14 }),
    ),
    step("poisson", some({ lam: mostly(magnitude(-2, 3, 0, 10).map(floatBits), negative) })),
    step("poisson", some({ lam: magnitude(1, 10).map(floatBits) }, "lam")),
    ...[count(-1, 2000), decimal(0n, 2n ** 53n - 1n)].map((n) =>
      step("binomial", some({ n, p: probability.map(floatBits) }, "n", "p")),
    ),
    step("bytes", object({ length: count(0, 20) })),
    step("integers", object({ low: count(1, 100) })),
  ]);

const range = fc
  .tuple(decimal(-INT64, INT64), decimal(-INT64, INT64))
  .map(([a, b]) => (BigInt(a) <= BigInt(b) ? { low: a, high: b } : { low: b, high: a }));

const items = fc.oneof(count(1, 20), listOf(fc.string(), 1, 5));

const weightedChoice = fc
  .tuple(listOf(fc.integer({ min: 1, max: 100 }), 1, 8), fc.nat(), fc.boolean(), fc.boolean())
  .map(([weights, taken, replace, isWeighted]) => {
    const total = weights.reduce((sum, weight) => sum + weight);
    const p = weights.map((weight) => floatBits(weight / total));
    return { population: String(p.length), size: String(taken % (p.length + 1)), replace, ...(isWeighted && { p }) };
  });

export const numpyLegacy: FuzzInputs = () =>
  run(object({ seed: mostly<string | string[]>(fc.oneof(word, listOf(word, 1, 5)), decimal(2n ** 32n, INT64 - 1n)) }), [
    step("random", some({})),
    step("randint", range),
    step("randint", some({ low: decimal(1n, INT64) }, "low")),
    step("uniform", some({ low: signed.map(floatBits), high: signed.map(floatBits) })),
    fc.tuple(signed, some({ scale })).map(([loc, fields]) => ({
      fields: { call: "normal", loc: floatBits(loc), ...fields },
      allowance: { ...LAST_PLACES, absolute: LAST_PLACES.relative * Math.abs(loc) },
    })),
    step("normal", object({ size: count(300, 400), last: count(1, 3) }), LAST_PLACES),
    step("shuffle", object({ population: items })),
    step("permutation", object({ population: items })),
    step("choice", some({ population: fc.oneof(items, decimal(1n, 2n ** 31n - 1n)) }, "population")),
    step("choice", weightedChoice),
  ]);
