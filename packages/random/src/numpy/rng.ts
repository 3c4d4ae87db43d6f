import {
  checkBoolean,
  checkedWidth,
  checkFinite,
  checkInteger,
  checkNoMore,
  checkOptionNames,
  emptyRange,
  type Integer,
  isInteger,
  repeat,
} from "../checks.js";
import { StreamError } from "../errors.js";
import {
  checkFloat64Array,
  checkMutable,
  countOf,
  type Items,
  itemAt,
  type MutableItems,
  shuffleDownTo,
} from "../items.js";
import { type ChoiceOptions, choosePositions } from "./choice.js";
import { below, integerSampler, maskedUpTo } from "./integers.js";
import { Pcg64 } from "./pcg64.js";
import { restoreRng, type SavedRng, saveRng } from "./saved-rng.js";
import { type Entropy, SeedSequence } from "./seed-sequence.js";
import { standardNormal } from "./ziggurat.js";

export type { SavedRng };

type One = { size?: undefined };
type Many = { size: number };
type Endpoint = { /** Whether the upper bound can be drawn. False by default. */ endpoint?: boolean };

function oneOrMany<T>(options: One | Many, method: string, draw: () => T, known = ["size"]): T | T[] {
  checkOptionNames(options, known, method);
  return options.size === undefined ? draw() : repeat(options.size, draw);
}

/** `numpy.random.Generator` over PCG64. With `{ size }`, a method gives an array of that many single draws. */
export class Rng {
  #bits: Pcg64;
  #sequence: SeedSequence | undefined;

  /** The same as `defaultRng(seed)`. */
  constructor(seed?: Entropy | SeedSequence | null) {
    this.#sequence = seed instanceof SeedSequence ? seed : new SeedSequence(seed);
    this.#bits = Pcg64.seeded(this.#sequence.generateState(8));
  }

  /** The seed, or the fresh entropy taken in its absence. A spawned stream has its root's; a bare state has none. */
  get entropy(): SeedSequence["entropy"] | undefined {
    return this.#sequence?.entropy;
  }

  /** A float from 0 to below 1. */
  random(options?: One): number;
  random(options: Many): number[];
  random(options?: One | Many): number | number[] {
    return options === undefined ? this.#bits.kernel().random() : this.#repeatRandom(options);
  }

  /** Apart from `random`, because a closure there would cost every single draw an allocation. */
  #repeatRandom(options: One | Many): number | number[] {
    return oneOrMany(options, "random", () => this.random());
  }

  /** An integer from `low` (0 if left out) to below `high`, within int64. Bigint bounds give a bigint. */
  integers(high: number, options?: One & Endpoint): number;
  integers(high: number, options: Many & Endpoint): number[];
  integers(high: bigint, options?: One & Endpoint): bigint;
  integers(high: bigint, options: Many & Endpoint): bigint[];
  integers(low: number, high: number, options?: One & Endpoint): number;
  integers(low: number, high: number, options: Many & Endpoint): number[];
  integers(low: Integer, high: Integer, options?: One & Endpoint): bigint;
  integers(low: Integer, high: Integer, options: Many & Endpoint): bigint[];
  integers(low: Integer, high?: Integer | object, options?: (One | Many) & Endpoint): Integer | Integer[] {
    if (options === undefined) {
      if (high === undefined || typeof high === "object") {
        checkInteger(low, "The upper bound");
        return this.integers(0, low as number, high);
      }
      const count = Number.isSafeInteger(low) && Number.isSafeInteger(high) ? (high as number) - (low as number) : 0;
      if (count >= 1 && count <= 2 ** 32) return (low as number) + below(this.#bits, count);
    }
    const { endpoint = false } = options ?? {};
    checkBoolean(endpoint, "endpoint");
    // NumPy takes any range when nothing is drawn from it, as in integers(0, len(items), size=len(items)).
    if (options?.size === 0 && isInteger(low) && isInteger(high))
      return oneOrMany(options, "integers", () => low, ["size", "endpoint"]);
    const draw = integerSampler(this.#bits, low, high, endpoint);
    return options === undefined ? draw() : oneOrMany(options, "integers", draw, ["size", "endpoint"]);
  }

  /** A float from `low` (0 by default) to `high` (1 by default). */
  uniform(low?: number, high?: number, options?: One): number;
  uniform(low: number, high: number, options: Many): number[];
  uniform(low = 0, high = 1, options?: One | Many): number | number[] {
    const width = checkedWidth(low, high);
    if (width < 0) throw emptyRange(`from ${low} to ${high}`);
    if (options !== undefined) return oneOrMany(options, "uniform", () => this.uniform(low, high));
    return low + width * this.#bits.kernel().random();
  }

  /** A normal value with mean `loc` (0 by default) and standard deviation `scale` (1 by default). */
  normal(loc?: number, scale?: number, options?: One): number;
  normal(loc: number, scale: number, options: Many): number[];
  normal(loc = 0, scale = 1, options?: One | Many): number | number[] {
    checkFinite(loc, "The mean");
    checkFinite(scale, "The standard deviation");
    if (scale < 0) throw new StreamError("invalid-range", `The standard deviation is ${scale}. It cannot be negative.`);
    if (options !== undefined) return oneOrMany(options, "normal", () => this.normal(loc, scale));
    const kernel = this.#bits.kernel();
    return loc + scale * standardNormal(kernel, kernel.next());
  }

  /** Fills the array as calls of `random()` would, and returns it. */
  fillRandom<T extends Float64Array>(target: T): T {
    checkFloat64Array(target);
    this.#bits.kernel().fillRandom(target);
    return target;
  }

  /** Fills the array as calls of `normal()` would, and returns it. */
  fillNormal<T extends Float64Array>(target: T): T;
  fillNormal(target: Float64Array, extra?: unknown): Float64Array {
    checkNoMore(extra, "fillNormal", "It gives standard normals: scale them afterwards.");
    checkFloat64Array(target);
    this.#bits.kernel().fillNormal(target);
    return target;
  }

  /** Reorders the items in place. */
  shuffle(items: MutableItems): void {
    checkMutable(items);
    shuffleDownTo(1, items, (max) => maskedUpTo(this.#bits, max));
  }

  /** A shuffled copy of the items, or of the integers from 0 to `count` - 1. */
  permutation(count: number): number[];
  permutation<T>(items: Items<T>): T[];
  permutation(population: number | Items<unknown>): unknown[] {
    const copy = repeat(countOf(population), (index) => itemAt(population, index));
    this.shuffle(copy);
    return copy;
  }

  /** One of the items, or of the integers from 0 to `count` - 1. */
  choice(count: number, options?: ChoiceOptions & One): number;
  choice(count: number, options: ChoiceOptions & Many): number[];
  choice<T>(items: Items<T>, options?: ChoiceOptions & One): T;
  choice<T>(items: Items<T>, options: ChoiceOptions & Many): T[];
  choice(population: number | Items<unknown>, options: ChoiceOptions = {}): unknown {
    const chosen = choosePositions(this.#bits, countOf(population), options).map((index) => itemAt(population, index));
    return options.size === undefined ? chosen[0] : chosen;
  }

  /** The next raw output, as `bit_generator.random_raw()`. */
  nextUint64(): bigint {
    return this.#bits.nextUint64();
  }

  /** Skips `steps` raw outputs at once, backwards if negative, as `bit_generator.advance`. Returns this stream. */
  advance(steps: Integer): this {
    checkInteger(steps, "The number of steps");
    this.#bits = this.#bits.advanced(BigInt(steps));
    return this;
  }

  /** The next `count` independent child streams. They depend on the seed and on earlier spawns, never on draws. */
  spawn(count: number): Rng[] {
    if (this.#sequence) return this.#sequence.spawn(count).map(defaultRng);
    throw new StreamError("cannot-spawn", "This stream was restored without a seed_sequence, which spawn needs.");
  }

  /** An independent copy at the same position. */
  clone(): Rng {
    return Rng.#from(this.#bits.clone(), this.#sequence?.clone());
  }

  /** The exact position as JSON, for `fromJSON` or for NumPy. */
  toJSON(): SavedRng {
    return saveRng(this.#bits, this.#sequence);
  }

  /** Restores what `toJSON` saved. */
  static fromJSON(saved: SavedRng): Rng {
    return Rng.#from(...restoreRng(saved));
  }

  static #from(bits: Pcg64, sequence: SeedSequence | undefined): Rng {
    const rng = new Rng(0);
    rng.#bits = bits;
    rng.#sequence = sequence;
    return rng;
  }
}

/**
 * `numpy.random.default_rng(seed)`, for a non-negative integer of any size, a list of them or a `SeedSequence`.
 * Without a seed it takes fresh entropy, which `rng.entropy` shows so that the run can be replayed.
 */
export function defaultRng(seed?: Entropy | SeedSequence | null): Rng {
  return new Rng(seed);
}
