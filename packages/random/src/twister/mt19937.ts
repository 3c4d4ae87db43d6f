import { describe } from "@seedpath/core/internal";
import { checkInt64Range, checkInteger, emptyRange, type Integer, isInteger } from "../checks.js";
import { streamError } from "../errors.js";
import { type Items, isList } from "../items.js";
import { below32 } from "../lemire.js";
import { checkSaved } from "../saved.js";
import { joinWords } from "../words.js";
import { stateFromSeedSeq, stateFromWord } from "./seeding.js";
import { Twister } from "./twister.js";

/** An `Mt19937` as JSON: the 625 numbers that libstdc++ prints for the engine. */
export interface SavedMt19937 {
  format: 1;
  kind: "mt19937";
  words: number[];
  index: number;
}

/** C++ would wrap a larger seed, and so give two seeds one stream. */
function checkedWord(value: unknown, name: string): number {
  if (isInteger(value) && value >= 0 && value < 2 ** 32) return Number(value);
  throw streamError("invalid-stream-seed", `${name} is ${describe(value)}. Pass an integer from 0 to 2^32 - 1.`);
}

/** From 0 to `max`. Past 32 bits, libstdc++ draws a bounded high word and a raw low word until they fit. */
function upTo(engine: Twister, max: bigint): bigint {
  if (max < 2 ** 32) return BigInt(below32(engine, Number(max) + 1));
  for (;;) {
    const high = below32(engine, Number(max >> 32n) + 1);
    const value = joinWords(engine.nextUint32(), high);
    if (value <= max) return value;
  }
}

/**
 * C++'s `std::mt19937`, with the bounded integers of libstdc++ 11 and later.
 *
 * @example
 * ```ts
 * new Mt19937(42).nextUint32(); // => 1608637542
 * ```
 * @throws A `SeedingError` for a seed outside 0 to 2^32 - 1. Each method checks its arguments before it draws, so a
 * refused call leaves the stream where it was.
 */
export class Mt19937 {
  #engine: Twister;

  /** `std::mt19937(seed)`, for a seed from 0 to 2^32 - 1. */
  constructor(seed: Integer) {
    this.#engine = new Twister(stateFromWord(checkedWord(seed, "The seed")));
  }

  /** The engine seeded by `std::seed_seq{values...}`, each value from 0 to 2^32 - 1. */
  static fromSeedSeq(values: Items<Integer>): Mt19937 {
    if (!isList(values))
      throw streamError("invalid-stream-seed", `The seed_seq is ${describe(values)}. Pass an array.`);
    const words = Array.from(values, (value, index) => checkedWord(value, `Value ${index} of the seed_seq`));
    return Mt19937.#from(new Twister(stateFromSeedSeq(words)));
  }

  /** The next raw output, as `engine()`. */
  nextUint32(): number {
    return this.#engine.nextUint32();
  }

  /** `std::uniform_int_distribution(min, max)`: both ends are included, within int64. Bigint bounds give a bigint. */
  uniformInt(min: number, max: number): number;
  uniformInt(min: Integer, max: Integer): bigint;
  uniformInt(min: Integer, max: Integer): Integer {
    checkInteger(min, "The lower bound");
    checkInteger(max, "The upper bound");
    if (min > max) throw emptyRange(`from ${describe(min)} to ${describe(max)}`);
    const plain = typeof min === "number" && typeof max === "number";
    if (plain && max - min < 2 ** 32) return min + below32(this.#engine, max - min + 1);
    checkInt64Range(BigInt(min), BigInt(max));
    const value = BigInt(min) + upTo(this.#engine, BigInt(max) - BigInt(min));
    return plain ? Number(value) : value;
  }

  /** An independent copy at the same position. */
  clone(): Mt19937 {
    return Mt19937.#from(this.#engine.clone());
  }

  /** The exact position as JSON, for `fromJSON`. */
  toJSON(): SavedMt19937 {
    return { format: 1, kind: "mt19937", ...this.#engine.save() };
  }

  /** Restores what `toJSON` saved. */
  static fromJSON(saved: SavedMt19937): Mt19937 {
    checkSaved(saved, "mt19937", ["words", "index"]);
    return Mt19937.#from(Twister.restore(saved));
  }

  static #from(engine: Twister): Mt19937 {
    const stream = new Mt19937(0);
    stream.#engine = engine;
    return stream;
  }
}
