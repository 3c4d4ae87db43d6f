import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { describe } from "@seedpath/core/internal";
import { checkedWidth, checkNoMore, checkSize, type Integer, isInteger } from "../checks.js";
import { streamError } from "../errors.js";
import {
  checkMutable,
  checkNotEmpty,
  countOf,
  type Items,
  itemAt,
  type MutableItems,
  shuffleDownTo,
} from "../items.js";
import { checkSaved, readDecimal } from "../saved.js";
import { freshEntropy, toWords } from "../words.js";
import { between, bigBits, fromRange, smallBelow, smallBits } from "./python-integers.js";
import { type ChoicesOptions, fraction, withoutReplacement, withReplacement } from "./python-sampling.js";
import { stateFromKey } from "./seeding.js";
import { Twister } from "./twister.js";

/** A `PythonRandom` as JSON. `words` and `index` are the 625 numbers of Python's `getstate()`. */
export interface SavedPythonRandom {
  format: 1;
  kind: "python_random";
  words: number[];
  index: number;
  /** The fresh seed of a stream that was given none. */
  entropy: string | null;
}

function seedNumber(seed: unknown): Integer {
  if (isInteger(seed)) return seed < 0 ? -seed : seed;
  if (typeof seed !== "string") {
    throw streamError(
      "invalid-stream-seed",
      `The seed is ${describe(seed)}. Pass a safe integer, a bigint or a string.`,
    );
  }
  if (!seed.isWellFormed()) {
    throw streamError("invalid-text", `The seed ${describe(seed)} holds a lone surrogate, which has no UTF-8 form.`);
  }
  const bytes = utf8ToBytes(seed);
  return BigInt(`0x${bytesToHex(bytes)}${bytesToHex(sha512(bytes))}`);
}

/**
 * CPython 3.11's `random.Random`. Where a method takes items, a count `n` stands for `range(n)`.
 *
 * @example
 * ```ts
 * new PythonRandom(42).random(); // => 0.6394267984578837
 * ```
 * @throws A `SeedingError` for a seed that is neither an integer nor text. Each method checks its arguments before it
 * draws, so a refused call leaves the stream where it was.
 */
export class PythonRandom {
  #engine: Twister;
  #entropy: bigint | undefined;

  /** `random.Random(seed)`. Without a seed it takes a fresh one, which `entropy` shows. */
  constructor(seed?: Integer | string | null) {
    this.#entropy = seed === undefined || seed === null ? freshEntropy() : undefined;
    this.#engine = new Twister(stateFromKey(toWords(seedNumber(seed ?? this.#entropy))));
  }

  /** The fresh seed of a stream that was given none. Log it to replay the run. */
  get entropy(): bigint | undefined {
    return this.#entropy;
  }

  /** A float from 0 to below 1. */
  random(): number {
    return fraction(this.#engine);
  }

  /** An integer of `count` random bits. A number holds up to 53; a bigint count gives a bigint of any length. */
  getrandbits(count: number): number;
  getrandbits(count: bigint): bigint;
  getrandbits(count: Integer): Integer {
    const length = checkSize(typeof count === "bigint" ? Number(count) : count, "The number of bits");
    if (typeof count === "bigint") return bigBits(this.#engine, length);
    if (length <= 53) return smallBits(this.#engine, length);
    throw streamError("invalid-size", `A number cannot hold ${count} bits. Call getrandbits(${count}n) for a bigint.`);
  }

  /** An integer from `range(stop)` or `range(start, stop, step)`. Bigint arguments give a bigint. */
  randrange(stop: number): number;
  randrange(stop: bigint): bigint;
  randrange(start: number, stop: number, step?: number): number;
  randrange(start: Integer, stop: Integer, step?: Integer): bigint;
  randrange(start: Integer, stop?: Integer, step: Integer = 1): Integer {
    if (stop === undefined && step === 1) return fromRange(this.#engine, 0, start, 1);
    return fromRange(this.#engine, start, stop, step);
  }

  /** An integer from `min` to `max`, both included. Bigint bounds give a bigint. */
  randint(min: number, max: number): number;
  randint(min: Integer, max: Integer): bigint;
  randint(min: Integer, max: Integer): Integer {
    return between(this.#engine, min, max);
  }

  /** A float between `a` and `b`, which may come in either order. */
  uniform(a: number, b: number): number {
    return checkedWidth(a, b) * this.random() + a;
  }

  /** One of the items. */
  choice(count: number): number;
  choice<T>(items: Items<T>): T;
  choice(population: number | Items<unknown>, extra?: unknown): unknown {
    checkNoMore(extra, "choice", "For weights, call choices.");
    const count = countOf(population);
    checkNotEmpty(count);
    return itemAt(population, smallBelow(this.#engine, count));
  }

  /** `k` of the items, with replacement. */
  choices(count: number, options?: ChoicesOptions): number[];
  choices<T>(items: Items<T>, options?: ChoicesOptions): T[];
  choices(population: number | Items<unknown>, options: ChoicesOptions = {}): unknown[] {
    return withReplacement(this.#engine, countOf(population), options).map((index) => itemAt(population, index));
  }

  /** `k` of the items, without replacement. */
  sample(count: number, k: number): number[];
  sample<T>(items: Items<T>, k: number): T[];
  sample(population: number | Items<unknown>, k: number, extra?: unknown): unknown[] {
    checkNoMore(extra, "sample", "In place of counts, repeat the items.");
    return withoutReplacement(this.#engine, countOf(population), k).map((index) => itemAt(population, index));
  }

  /** Reorders the items in place. */
  shuffle(items: MutableItems): void {
    checkMutable(items);
    shuffleDownTo(1, items, (max) => smallBelow(this.#engine, max + 1));
  }

  /** An independent copy at the same position. */
  clone(): PythonRandom {
    return PythonRandom.#from(this.#engine.clone(), this.#entropy);
  }

  /** The exact position as JSON, for `fromJSON`. */
  toJSON(): SavedPythonRandom {
    return { format: 1, kind: "python_random", ...this.#engine.save(), entropy: this.#entropy?.toString() ?? null };
  }

  /** Restores what `toJSON` saved. */
  static fromJSON(saved: SavedPythonRandom): PythonRandom {
    checkSaved(saved, "python_random", ["words", "index", "entropy"]);
    const entropy = saved.entropy === null ? undefined : readDecimal(saved.entropy, "entropy");
    return PythonRandom.#from(Twister.restore(saved), entropy);
  }

  static #from(engine: Twister, entropy: bigint | undefined): PythonRandom {
    const stream = new PythonRandom(0);
    stream.#engine = engine;
    stream.#entropy = entropy;
    return stream;
  }
}
