import { checkedWidth, checkFinite, checkInteger, checkNoMore, type Integer, isInteger, isUint32 } from "../checks.js";
import { checkMutable, copyOf, countOf, type Items, itemAt, type MutableItems } from "../items.js";
import { checkSaved, damaged } from "../saved.js";
import { Twister } from "../twister/twister.js";
import { LegacyBits, type LegacySeed } from "./legacy-bits.js";
import { type LegacyChoiceOptions, legacyPositions } from "./samplers/legacy-choice.js";
import { legacyIntegerSampler } from "./samplers/legacy-integers.js";
import { normalPair } from "./samplers/legacy-normal.js";
import { checkUnsigned } from "./samplers/parameters.js";
import { maskedShuffle } from "./samplers/shuffle.js";
import { type Given, isOptions, type ManyDraws, numbers, type OneDraw, oneOrMany, twoParameters } from "./size.js";

/** A `RandomState` as JSON. `words`, `index` and `gauss` are the `key`, `pos` and `gauss` of NumPy's `get_state`. */
export interface SavedRandomState {
  format: 1;
  kind: "random_state";
  words: number[];
  index: number;
  /** The standard normal value that the next `normal` will use, or null if none is waiting. */
  gauss: number | null;
  /** The fresh seed of a stream that was given none. */
  entropy: number[] | null;
}

const FRESH_WORDS = 4;

const isFreshSeed = (value: unknown): boolean =>
  Array.isArray(value) && value.length === FRESH_WORDS && Array.from(value).every(isUint32);

/**
 * `numpy.random.RandomState`, the generator behind `numpy.random.seed` and scikit-learn's `random_state`. With
 * `{ size }`, a method gives an array of that many draws.
 *
 * @example
 * ```ts
 * new RandomState(42).random(); // => 0.3745401188473625
 * ```
 * @throws A `SeedingError` for a seed outside 0 to 2^32 - 1. Each method checks its arguments before it draws, so a
 * refused call leaves the stream where it was.
 */
export class RandomState {
  #bits: LegacyBits;
  #gauss: number | null = null;
  #entropy: number[] | null = null;

  /** `RandomState(seed)`. Without a seed it takes a fresh one, which `entropy` shows. */
  constructor(seed?: LegacySeed | null) {
    if (seed === undefined || seed === null) this.#entropy = [...crypto.getRandomValues(new Uint32Array(FRESH_WORDS))];
    this.#bits = LegacyBits.seeded(this.#entropy ?? (seed as LegacySeed));
  }

  /** The fresh seed of a stream that was given none. Log it to replay the run, here or in NumPy. */
  get entropy(): number[] | undefined {
    return this.#entropy?.slice();
  }

  /** A float from 0 to below 1. It is also NumPy's `rand` and `random_sample`. */
  random(options?: OneDraw): number;
  random(options: ManyDraws): number[];
  random(options?: OneDraw | ManyDraws): number | number[] {
    return numbers(options, "random", () => this.#bits.random());
  }

  /** An integer from `low` (0 if left out) to below `high`, within int64. Bigint bounds give a bigint. */
  randint(high: number, options?: OneDraw): number;
  randint(high: number, options: ManyDraws): number[];
  randint(high: bigint, options?: OneDraw): bigint;
  randint(high: bigint, options: ManyDraws): bigint[];
  randint(low: number, high: number, options?: OneDraw): number;
  randint(low: number, high: number, options: ManyDraws): number[];
  randint(low: Integer, high: Integer, options?: OneDraw): bigint;
  randint(low: Integer, high: Integer, options: ManyDraws): bigint[];
  randint(
    low: Integer,
    high?: Integer | OneDraw | ManyDraws,
    options?: OneDraw | ManyDraws,
    extra?: unknown,
  ): Integer | Integer[] {
    checkNoMore(extra, "randint", "It draws as NumPy's default type, int64.");
    if (high === undefined || (options === undefined && isOptions(high))) {
      checkInteger(low, "The upper bound");
      return this.randint(0, low as number, (high ?? options) as OneDraw);
    }
    // NumPy takes any range when nothing is drawn from it.
    const drawsNothing = options?.size === 0 && isInteger(low) && isInteger(high);
    return oneOrMany(options, "randint", drawsNothing ? () => low : legacyIntegerSampler(this.#bits, low, high));
  }

  /** A float between `low` (0 by default) and `high` (1 by default), which may come in either order. */
  uniform(low?: number, high?: number, options?: OneDraw): number;
  uniform(options: ManyDraws): number[];
  uniform(low: number, options: ManyDraws): number[];
  uniform(low: number, high: number, options: ManyDraws): number[];
  uniform(...given: Given): number | number[] {
    const { first: low = 0, second: high = 1, options } = twoParameters("uniform", ...given);
    const width = checkedWidth(low, high);
    return numbers(options, "uniform", () => low + width * this.#bits.random());
  }

  /** A normal value with mean `loc` (0 by default) and standard deviation `scale` (1 by default). */
  normal(loc?: number, scale?: number, options?: OneDraw): number;
  normal(options: ManyDraws): number[];
  normal(loc: number, options: ManyDraws): number[];
  normal(loc: number, scale: number, options: ManyDraws): number[];
  normal(...given: Given): number | number[] {
    const { first: loc = 0, second: scale = 1, options } = twoParameters("normal", ...given);
    checkFinite(loc, "The mean");
    checkUnsigned(scale, "The standard deviation");
    return numbers(options, "normal", () => loc + scale * this.#standardNormal());
  }

  #standardNormal(): number {
    const [value, waiting] = this.#gauss === null ? normalPair(this.#bits) : [this.#gauss, null];
    this.#gauss = waiting;
    return value;
  }

  /** Reorders the items in place. */
  shuffle(items: MutableItems): void {
    checkMutable(items);
    maskedShuffle(this.#bits, items);
  }

  /** A shuffled copy of the items, or of the integers from 0 to `count` - 1. */
  permutation(count: number): number[];
  permutation<T>(items: Items<T>): T[];
  permutation(population: number | Items<unknown>): unknown[] {
    const items = copyOf(population);
    this.shuffle(items);
    return items;
  }

  /** One of the items, or of the integers from 0 to `count` - 1. */
  choice(count: number, options?: LegacyChoiceOptions & OneDraw): number;
  choice(count: number, options: LegacyChoiceOptions & ManyDraws): number[];
  choice<T>(items: Items<T>, options?: LegacyChoiceOptions & OneDraw): T;
  choice<T>(items: Items<T>, options: LegacyChoiceOptions & ManyDraws): T[];
  choice(population: number | Items<unknown>, options: LegacyChoiceOptions = {}, extra?: unknown): unknown {
    checkNoMore(extra, "choice", "Pass size, replace and p in one object.");
    const picks = legacyPositions(this.#bits, countOf(population), options).map((index) => itemAt(population, index));
    return options.size === undefined ? picks[0] : picks;
  }

  /** An independent copy at the same position, with the same waiting normal value. */
  clone(): RandomState {
    return RandomState.#from(this.#bits.engine.clone(), this.#gauss, this.#entropy);
  }

  /** The exact position as JSON, for `fromJSON` or for NumPy. */
  toJSON(): SavedRandomState {
    const entropy = this.entropy ?? null;
    return { format: 1, kind: "random_state", ...this.#bits.engine.save(), gauss: this.#gauss, entropy };
  }

  /** Restores what `toJSON` saved. */
  static fromJSON(saved: SavedRandomState): RandomState {
    checkSaved(saved, "random_state", ["words", "index", "gauss", "entropy"]);
    const { gauss, entropy } = saved;
    if (gauss !== null && !Number.isFinite(gauss)) throw damaged("gauss", gauss, "a finite number or null");
    if (entropy !== null && !isFreshSeed(entropy)) {
      throw damaged("entropy", entropy, `${FRESH_WORDS} integers from 0 to 2^32 - 1, or null`);
    }
    return RandomState.#from(Twister.restore(saved), gauss, entropy?.slice() ?? null);
  }

  static #from(engine: Twister, gauss: number | null, entropy: number[] | null): RandomState {
    const stream = new RandomState(0);
    stream.#bits = new LegacyBits(engine);
    stream.#gauss = gauss;
    stream.#entropy = entropy;
    return stream;
  }
}
