import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { Mt19937, PythonRandom, RandomState, Rng, SeedSequence } from "../src/index.js";

const fitsSchema = new Ajv().compile(createRequire(import.meta.url)("@seedpath/spec/schemas/stream-state.schema.json"));
const twisterDamage = [
  { index: 625 },
  { index: -1 },
  { words: [1, 2] },
  { words: Array(624).fill(2 ** 32) },
  { words: Array(624).fill(0) },
];

// The samples were written from the peers' own states, and `next` is what the peer drew next.
const kinds = [
  {
    file: "pcg64",
    type: Rng,
    draw: (rng) => [rng.integers(2 ** 32), rng.random(), rng.spawn(1)[0].random()],
    next: [1734003218, 0.14894937205940095, 0.87034491587528],
    damage: [
      { state: 5 },
      { state: "1e+38" },
      { state: String(2n ** 128n) },
      { inc: "2" },
      { has_uint32: 2 },
      { uinteger: -1 },
      { seed_sequence: {} },
    ],
  },
  {
    file: "seed-sequence",
    type: SeedSequence,
    draw: (sequence) => sequence.spawn(1)[0].generateState(1),
    next: [3215107890],
    damage: [{ entropy: null }, { entropy: "-1" }, { entropy: [1] }, { spawn_key: "1" }, { n_children_spawned: 0.5 }],
  },
  {
    file: "python-random",
    type: PythonRandom,
    draw: (stream) => stream.random(),
    next: 0.10215020966198851,
    damage: twisterDamage,
  },
  {
    file: "random-state",
    type: RandomState,
    draw: (stream) => [stream.normal(), stream.random()],
    next: [-0.13826430117118466, 0.7319939418114051],
    damage: [...twisterDamage, { gauss: "0.5" }, { gauss: false }, { entropy: "1" }, { entropy: [1, 2, 3] }],
  },
  { file: "mt19937", type: Mt19937, draw: (stream) => stream.nextUint32(), next: 3421126067, damage: twisterDamage },
];

describe.each(kinds)("a saved $file", ({ file, type, draw, next, damage }) => {
  const sample = JSON.parse(readFileSync(new URL(`samples/${file}.json`, import.meta.url), "utf8"));
  const expectCode = (saved, code) => expect(() => type.fromJSON(saved)).toThrow(expect.objectContaining({ code }));

  test("opens, goes on as the peer did, and is written again the same", () => {
    expect(draw(type.fromJSON(sample))).toEqual(next);
    expect(type.fromJSON(sample).toJSON()).toEqual(sample);
  });

  test("fits the schema, as a new one does", () => {
    expect([sample, new type(1).toJSON(), { ...sample, extra: 1 }].map((saved) => fitsSchema(saved))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("is refused when damaged", () => {
    const missing = Object.keys(sample).map((key) => ({ [key]: undefined }));
    for (const change of [...damage, ...missing, { extra: 1 }, { kind: "other" }]) {
      expectCode(JSON.parse(JSON.stringify({ ...sample, ...change })), "invalid-stream-state");
    }
    for (const other of [null, undefined, [], JSON.stringify(sample)]) expectCode(other, "invalid-stream-state");
  });

  test("is refused when it comes from a later release", () => {
    expectCode({ ...sample, format: 2 }, "unsupported-format");
  });
});
