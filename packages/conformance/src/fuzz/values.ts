import type { Case } from "@seedpath/spec";
import fc, { type Arbitrary } from "fast-check";

export type Call = Pick<Case, "op" | "input">;
export type CanRepresent = (kind: NonNullable<Case["needs"]>) => boolean;

/**
 * The generated calls of one profile. Each has at most one thing wrong, because a port may make its checks in any
 * order.
 */
export type FuzzInputs = (can: CanRepresent) => Arbitrary<Call>;

/** An object with the ordinary prototype, which a plain `fc.record` does not promise. */
export function object<T>(fields: { [K in keyof T]: Arbitrary<T[K]> }): Arbitrary<T> {
  return fc.record(fields, { noNullPrototype: true }) as Arbitrary<T>;
}

export function call(op: string, input: Arbitrary<object>): Arbitrary<Call> {
  return input.map((fields) => ({ op, input: fields as Call["input"] }));
}

/** `usual` nine times in ten. */
export function mostly<T>(usual: Arbitrary<T>, ...rare: Arbitrary<T>[]): Arbitrary<T> {
  if (rare.length === 0) return usual;
  return fc.oneof({ withCrossShrink: true }, { arbitrary: usual, weight: 9 }, fc.oneof(...rare));
}

export function floatBits(value: number): string {
  return Buffer.from(Float64Array.of(value).buffer).swap64().toString("hex");
}

/** An integer in decimal. It is often small, or next to a power of two, where fixed-width arithmetic ends. */
export function decimal(min: bigint, max: bigint): Arbitrary<string> {
  const clamp = (value: bigint): bigint => (value < min ? min : value > max ? max : value);
  const edges = [7n, 8n, 15n, 16n, 24n, 31n, 32n, 53n, 63n, 64n, 127n, 128n]
    .flatMap((bits) => [-1n, 0n, 1n].flatMap((step) => [2n ** bits + step, -(2n ** bits) + step]))
    .filter((edge) => edge === clamp(edge));
  const upTo = (bound: bigint): Arbitrary<bigint> => fc.bigInt(clamp(-bound), clamp(bound));
  const kinds = [
    upTo(100n),
    upTo(2n ** 32n),
    upTo(2n ** 64n),
    fc.bigInt(min, max),
    fc.constantFrom(...edges, min, max),
  ];
  return fc.oneof({ withCrossShrink: true }, ...kinds).map(String);
}

const AWKWARD_CHARACTERS = [...'aA01:/,. -_%\\"\0\t\r\n\u00e9\u0301\u00df\u0130\u2028\ufeff\ufffd\uffff\u{1f600}'];
const scalar = fc
  .integer({ min: 0, max: 0x10ffff - 0x800 })
  .map((point) => String.fromCodePoint(point < 0xd800 ? point : point + 0x800));

/** Each is white space to some language's trim or test for a blank, and no two languages agree on the set. */
const BLANK_CHARACTERS = [..." \t\n\r\v\f\0\x1f\x85\u00a0\u2003\u2028\u3000\u200b\ufeff"];

const blank: Arbitrary<string> = fc.string({
  unit: fc.oneof(fc.constant(" "), fc.constantFrom(...BLANK_CHARACTERS)),
  minLength: 1,
  maxLength: 2,
});

const padded = (core: Arbitrary<string>): Arbitrary<string> =>
  fc.tuple(core, blank, fc.boolean()).map(([inner, gap, isBefore]) => (isBefore ? gap + inner : inner + gap));

/** Well-formed text. The long ones cross SHA-256's block boundaries. */
export const text: Arbitrary<string> = fc.oneof(
  { withCrossShrink: true },
  fc.string(),
  fc.string({ unit: fc.constantFrom(...AWKWARD_CHARACTERS) }),
  padded(fc.constantFrom("", "a")),
  mostly(fc.string({ unit: scalar }), fc.string({ maxLength: 200, size: "max" })),
);

export const textWithLoneSurrogate: Arbitrary<string> = fc
  .tuple(text, fc.integer({ min: 0xd800, max: 0xdfff }), text)
  .map(([before, unit, after]) => before + String.fromCharCode(unit) + after);

export const globalSeed: Arbitrary<string> = decimal(-(2n ** 200n), 2n ** 200n);
export const index: Arbitrary<string> = decimal(0n, 2n ** 53n - 1n);
export const word: Arbitrary<string> = decimal(0n, 2n ** 32n - 1n);
export const scheme: Arbitrary<string> = fc.constantFrom("classic", "wide");
export const count = (min: number, max: number): Arbitrary<string> => fc.integer({ min, max }).map(String);
export const orNull = <T>(value: Arbitrary<T>): Arbitrary<T | null> => fc.option(value, { freq: 4 });
export const listOf = <T>(item: Arbitrary<T>, minLength: number, maxLength: number): Arbitrary<T[]> =>
  fc.array(item, { minLength, maxLength, size: "max" });

/** The fields with which several operations build a generator. */
export const generatorFields = {
  scheme,
  global_seed: fc.option(globalSeed, { freq: 10 }),
  task: text,
  repetition: orNull(index),
};

export const nearlyAnInteger: Arbitrary<string> = fc.oneof(
  fc.string({ unit: fc.constantFrom(..."0123456789-+ .ex_\n\u0664\uff11"), maxLength: 5 }),
  // An environment variable cannot hold U+0000.
  padded(fc.constantFrom("", "0", "42")).filter((value) => !value.includes("\0")),
);

/** Calls, each on `root` or on an object that an earlier one made: most often the latest. */
export function script(steps: Arbitrary<{ call: string }[]>, makers: string[]): Arbitrary<object[]> {
  return fc.tuple(steps, listOf(fc.oneof(fc.constant(0), fc.nat(3)), 0, 12)).map(([calls, backs]) => {
    const made = ["root"];
    return calls.map((fields, at) => {
      const on = made.at(-1 - ((backs[at] ?? 0) % made.length));
      if (!makers.includes(fields.call)) return { on, ...fields };
      made.push(`g${made.length}`);
      return { on, ...fields, as: made.at(-1) };
    });
  });
}
