import { providerTable } from "@seedpath/spec/provider-table";
import fc, { type Arbitrary } from "fast-check";
import {
  call,
  count,
  decimal,
  type FuzzInputs,
  floatBits,
  generatorFields,
  index,
  listOf,
  mostly,
  object,
  orNull,
  script,
  text,
} from "./values.js";

const SAFE = 2n ** 53n - 1n;
const safeInteger = decimal(-SAFE, SAFE);
const position = fc.oneof(count(0, 2), index);

/** At least four values from 0 up, of which three at most are reserved, so that one is usable. */
const range = fc
  .tuple(
    fc.oneof(count(-5, 5), decimal(-(2n ** 63n), 2n ** 52n)),
    decimal(3n, 2n ** 62n),
    listOf(fc.integer({ min: -5, max: 5 }), 0, 3),
    listOf(decimal(SAFE + 1n, 2n ** 63n - 1n), 0, 1),
  )
  .map(([min, width, offsets, pastEverySeed]) => {
    const low = BigInt(min) < 0n ? 0n : BigInt(min);
    const max = low + BigInt(width);
    const top = max < SAFE ? max : SAFE;
    const reserved = offsets.map((offset) => String((offset < 0 ? top + 1n : low) + BigInt(offset)));
    return { min, max: String(max), reserved: [...new Set(reserved), ...pastEverySeed] };
  });

const weight = mostly(
  fc.nat(20).map((tenths) => tenths / 10),
  fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }),
  fc.constantFrom(-1, Number.POSITIVE_INFINITY, Number.MAX_VALUE),
).map(floatBits);

/** The first model has a seed, for without one the picks are not reproducible. */
const models = fc
  .tuple(object({ weight, seed: safeInteger }), listOf(object({ weight, seed: orNull(safeInteger) }), 0, 3))
  .map(([first, others]) => [first, ...others]);

const ensembleStep = fc.oneof(
  object({
    call: fc.constant("generate"),
    seed: mostly<string | null>(fc.constant(null), index),
    sample: position,
    attempt: position,
  }),
  object({ call: fc.constant("generate_samples"), count: count(1, 4), attempt: position }),
  object({ call: fc.constantFrom("reseed", "for_iteration"), iteration: index }),
);

export const requests: FuzzInputs = () =>
  fc.oneof(
    call("fit_seed", object({ seed: index, range })),
    call(
      "request_seed",
      object({
        ...generatorFields,
        name: text,
        turn: position,
        sample: position,
        attempt: position,
        range: orNull(range),
      }),
    ),
    call("ensemble", object({ models, calls: script(listOf(ensembleStep, 0, 12), ["for_iteration"]) })),
  );

/** A body with something at one of the places where some endpoint keeps its seed, or on the way there. */
function bodies(): Arbitrary<object> {
  const fields = providerTable.flatMap((row) => [row.wire_field, row.wire_alias, ...Object.keys(row.requires)]);
  const places = [...new Set(fields)].flatMap((field) =>
    field ? [field.split("."), field.split(".").slice(0, 1)] : [],
  );
  const member = fc.oneof(safeInteger.map(Number), fc.constantFrom(null, {}, { temperature: 1 }, [], "7", true, 0.5));
  return fc.tuple(text, fc.option(fc.constantFrom(...places), { freq: 3 }), member).map(([model, keys, value]) => ({
    model,
    ...(keys?.reduceRight<unknown>((inner, key) => ({ [key]: inner }), value) as object),
  }));
}

export const providers: FuzzInputs = () => {
  const provider = fc.constantFrom(...providerTable.map(({ id }) => id));
  const given = { provider, seed: orNull(safeInteger), on_unsupported: fc.constantFrom("error", "omit") };
  return fc.oneof(
    call("fit_seed", object({ provider, seed: index })),
    call("seed_params", object({ ...given, provider: mostly(provider, text) })),
    { arbitrary: call("apply_seed", object({ ...given, body: bodies() })), weight: 2 },
  );
};
