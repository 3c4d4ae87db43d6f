import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { defaultRng, Mt19937, PythonRandom, Rng, SeedSequence } from "../src/index.js";

const streams = [
  { type: Rng, draws: [(s) => s.random(), (s) => s.integers(10), (s) => s.normal(), (s) => s.spawn(1)[0].random()] },
  { type: PythonRandom, draws: [(s) => s.random(), (s) => s.randrange(10), (s) => s.getrandbits(9000n)] },
  { type: Mt19937, draws: [(s) => s.nextUint32(), (s) => s.uniformInt(0, 2 ** 31), (s) => s.uniformInt(0, 2 ** 40)] },
];

describe.each(streams)("$type.name", ({ type, draws }) => {
  const script = fc.array(fc.constantFrom(...draws), { maxLength: 40 });
  const play = (stream, steps) => steps.map((draw) => draw(stream));

  test("goes on alike when cloned or restored at any position", () => {
    const property = fc.property(fc.nat(), script, script, (seed, before, after) => {
      const stream = new type(seed);
      play(stream, before);
      const copies = [stream.clone(), type.fromJSON(JSON.parse(JSON.stringify(stream)))];
      const expected = play(stream, after);
      for (const copy of copies) expect([play(copy, after), copy.toJSON()]).toEqual([expected, stream.toJSON()]);
    });
    fc.assert(property, { seed: 1 });
  });

  test("is not disturbed by another stream in between", () => {
    const property = fc.property(fc.nat(), script, (seed, steps) => {
      const [stream, other] = [new type(seed), new type(seed + 1)];
      const interleaved = steps.map((draw) => [draw(stream), draw(other)][0]);
      expect(interleaved).toEqual(play(new type(seed), steps));
    });
    fc.assert(property, { seed: 1 });
  });
});

test("a fill of any length equals as many single draws, and stays inside its view", () => {
  const methods = fc.constantFrom(["fillRandom", "random"], ["fillNormal", "normal"]);
  const property = fc.property(fc.nat(), fc.nat(700), methods, (seed, length, [fill, single]) => {
    const [bulk, oneByOne] = [defaultRng(seed), defaultRng(seed)];
    const whole = new Float64Array(length + 2);
    bulk[fill](whole.subarray(1, length + 1));
    expect([...whole]).toEqual([0, ...Array.from({ length }, () => oneByOne[single]()), 0]);
    expect(bulk.toJSON()).toEqual(oneByOne.toJSON());
  });
  fc.assert(property, { seed: 1 });
});

test.each([undefined, null])("a stream given %s takes fresh entropy that replays it", (none) => {
  for (const make of [defaultRng, (seed) => new PythonRandom(seed)]) {
    const stream = make(none);
    expect(stream.entropy).not.toBe(make(none).entropy);
    expect(stream.constructor.fromJSON(stream.toJSON()).entropy).toBe(stream.entropy);
    expect(make(stream.entropy).random()).toBe(stream.random());
  }
});

test("0 is a seed", () => {
  expect([defaultRng(0).entropy, new PythonRandom(0).entropy]).toEqual([0, undefined]);
});

test("a bigint argument gives a bigint, and numbers give a number however wide the range", () => {
  const widest = Number.MAX_SAFE_INTEGER;
  const [rng, python, engine] = [defaultRng(1), new PythonRandom(1), new Mt19937(1)];
  for (const draw of [
    rng.integers.bind(rng),
    python.randrange.bind(python),
    python.randint.bind(python),
    engine.uniformInt.bind(engine),
  ]) {
    const results = [draw(0, 9), draw(-widest, widest), draw(0n, 9), draw(0, 9n)];
    expect(results.map((result) => typeof result)).toEqual(["number", "number", "bigint", "bigint"]);
  }
  expect([typeof python.getrandbits(53), typeof python.getrandbits(1n)]).toEqual(["number", "bigint"]);
});

test("typed arrays, also from another realm, work as arrays do", () => {
  const foreign = runInNewContext("Float64Array.of(0, 1, 2, 3, 4)");
  defaultRng(1).shuffle(foreign);
  expect([...foreign]).toEqual(defaultRng(1).permutation(5));
  expect(defaultRng(1).fillRandom(foreign)[0]).toBe(defaultRng(1).random());
  expect(defaultRng(Uint32Array.of(1, 2)).random()).toBe(defaultRng([1, 2]).random());
});

test("arguments are neither changed nor kept", () => {
  const [seed, items, p] = [[1, 2], Object.freeze(["a", "b"]), Object.freeze([0.5, 0.5])];
  const sequence = new SeedSequence(seed);
  seed.push(3);
  expect(sequence.entropy).toEqual([1, 2]);
  expect(defaultRng(1).choice(items, { p, size: 2, replace: false }).sort()).toEqual(items);
  expect(defaultRng(1).permutation(items).sort()).toEqual(items);
});

test("Mt19937 gives what Ecole 0.8.2 gave for its first spawn after seed(754)", () => {
  const engine = Mt19937.fromSeedSeq([754, 1]);
  expect(engine.clone().nextUint32()).toBe(1086793854);
  expect([1, 2, 3].map(() => engine.uniformInt(1, 2147483647))).toEqual([543396927, 1979043008, 279912665]);
});
