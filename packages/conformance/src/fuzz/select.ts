import fc, { type Arbitrary } from "fast-check";
import { call, count, type FuzzInputs, floatBits, globalSeed, index, listOf, mostly, object, text } from "./values.js";

const weight = mostly(
  fc.nat(20).map((tenths) => tenths / 10),
  fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }),
  fc.constantFrom(Number.MIN_VALUE, 1e-310, Number.MAX_VALUE, -0),
).map(floatBits);

const named = { seed: globalSeed, name: text };
const distinctTexts = fc.uniqueArray(text, { maxLength: 12 });

/**
 * Keys with or without weights. With `isRepeated` the first key occurs twice, and there are enough keys for any k, so
 * that the duplicate is the only error.
 */
function items(isRepeated: boolean): Arbitrary<{ keys: string[]; weights: string[] | null }> {
  const keys = isRepeated
    ? fc.uniqueArray(text, { minLength: 5, maxLength: 8 }).map((some) => [...some, some[0] as string])
    : distinctTexts;
  const each = isRepeated ? fc.constantFrom(1, 2).map(floatBits) : weight;
  return keys.chain((some) =>
    object({ keys: fc.constant(some), weights: fc.option(listOf(each, some.length, some.length), { freq: 2 }) }),
  );
}

const merged = (...parts: Arbitrary<object>[]): Arbitrary<object> =>
  fc.tuple(...parts).map((fields) => Object.assign({}, ...fields));

export const select: FuzzInputs = () => {
  const collection = merged(object(named), mostly(items(false), items(true)));
  const groups = distinctTexts.chain((some) =>
    object({ groups: fc.constant(some), weights: listOf(weight, some.length, some.length) }),
  );
  return fc.oneof(
    call("unit", object({ ...named, key: text })),
    call("order", collection),
    call("sample", merged(collection, object({ k: count(0, 5) }))),
    call("sample", merged(object(named), items(false), object({ k: index }))),
    call("pick", collection),
    call("assign", merged(object({ ...named, key: text }), groups)),
    call("content_id", object({ texts: listOf(text, 0, 4) })),
    call(
      "cost",
      object({
        rank: fc.oneof(
          index,
          index.map((rank) => String(2n ** 53n - 1n - BigInt(rank))),
        ),
      }),
    ),
  );
};
