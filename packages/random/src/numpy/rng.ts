import { checkFlag } from "@seedpath/core/internal";
import {
  checkedWidth,
  checkFinite,
  checkInteger,
  checkNoMore,
  checkSize,
  emptyRange,
  type Integer,
  isInteger,
} from "../checks.js";
import { streamError } from "../errors.js";
import { checkFloat64Array, checkMutable, copyOf, countOf, type Items, itemAt, type MutableItems } from "../items.js";
import { bytes, exponentials, fillNormal, fillRandom, normals } from "./fills.js";
import { Pcg64 } from "./pcg64.js";
import { beta } from "./samplers/beta.js";
import { binomialSampler } from "./samplers/binomial.js";
import { type ChoiceOptions, choosePositions } from "./samplers/choice.js";
import { dirichletSampler } from "./samplers/dirichlet.js";
import { standardExponential } from "./samplers/exponential.js";
import { standardGamma } from "./samplers/gamma.js";
import { below, integerSampler } from "./samplers/integers.js";
import { standardNormal } from "./samplers/normal.js";
import { checkPositive, checkUnsigned } from "./samplers/parameters.js";
import { poissonSampler } from "./samplers/poisson.js";
import { maskedShuffle } from "./samplers/shuffle.js";
import { restoreRng, type SavedRng, saveRng } from "./saved-rng.js";
import { type Entropy, SeedSequence } from "./seed-sequence.js";
import {
  type Given,
  type ManyDraws,
  numbers,
  type OneDraw,
  oneOrMany,
  oneParameter,
  sizeOf,
  twoParameters,
} from "./size.js";

export type { SavedRng };

/** The option of `integers` that includes the upper bound. */
export type EndpointOption = { /** Whether the upper bound can be drawn. False by default. */ endpoint?: boolean };

/** `numpy.random.Generator` over PCG64. With `{ size }`, a method gives an array of that many single draws. */
export class Rng {
  #bits: Pcg64;
  #sequence: SeedSequence | undefined;

  /** The same as `defaultRng(seed)`. */
  constructor(seed?: Entropy | SeedSequence | null) {
    this.#sequence = seed instanceof SeedSequence ? seed : new SeedSequence(seed);
    this.#bits = Pcg64.seeded(this.#sequence.generateState(8));
  }

  /**
   * The seed, or the fresh entropy that was used if you gave none. A spawned stream has the entropy of its root. It is
   * `undefined` for a stream that was restored without a seed sequence.
   */
  get entropy(): SeedSequence["entropy"] | undefined {
    return this.#sequence?.entropy;
  }

  /** A float from 0 to below 1. */
  random(options?: OneDraw): number;
  random(options: ManyDraws): number[];
  random(options?: OneDraw | ManyDraws): number | number[] {
    return options === undefined ? this.#bits.random() : this.#repeatRandom(options);
  }

  /** This is separate from `random`, because a closure there would cost every single draw an allocation. */
  #repeatRandom(options: OneDraw | ManyDraws): number | number[] {
    return numbers(options, "random", () => this.random());
  }

  /** An integer from `low` (0 if left out) to below `high`, within int64. Bigint bounds give a bigint. */
  integers(high: number, options?: OneDraw & EndpointOption): number;
  integers(high: number, options: ManyDraws & EndpointOption): number[];
  integers(high: bigint, options?: OneDraw & EndpointOption): bigint;
  integers(high: bigint, options: ManyDraws & EndpointOption): bigint[];
  integers(low: number, high: number, options?: OneDraw & EndpointOption): number;
  integers(low: number, high: number, options: ManyDraws & EndpointOption): number[];
  integers(low: Integer, high: Integer, options?: OneDraw & EndpointOption): bigint;
  integers(low: Integer, high: Integer, options: ManyDraws & EndpointOption): bigint[];
  integers(
    low: Integer,
    high?: Integer | object,
    options?: (OneDraw | ManyDraws) & EndpointOption,
  ): Integer | Integer[] {
    if (options === undefined) {
      if (high === undefined || typeof high === "object") {
        checkInteger(low, "The upper bound");
        return this.integers(0, low as number, high);
      }
      const count = Number.isSafeInteger(low) && Number.isSafeInteger(high) ? (high as number) - (low as number) : 0;
      if (count >= 1 && count <= 2 ** 32) return (low as number) + below(this.#bits, count);
    }
    const { endpoint = false } = options ?? {};
    checkFlag(endpoint, "endpoint");
    // NumPy takes any range when nothing is drawn from it, as in integers(0, len(items), size=len(items)).
    if (options?.size === 0 && isInteger(low) && isInteger(high))
      return oneOrMany(options, "integers", () => low, ["size", "endpoint"]);
    const draw = integerSampler(this.#bits, low, high, endpoint);
    return options === undefined ? draw() : oneOrMany(options, "integers", draw, ["size", "endpoint"]);
  }

  /** A float from `low` (0 by default) to `high` (1 by default). */
  uniform(low?: number, high?: number, options?: OneDraw): number;
  uniform(options: ManyDraws): number[];
  uniform(low: number, options: ManyDraws): number[];
  uniform(low: number, high: number, options: ManyDraws): number[];
  uniform(...given: Given): number | number[] {
    const { first: low = 0, second: high = 1, options } = twoParameters("uniform", ...given);
    const width = checkedWidth(low, high);
    if (width < 0) throw emptyRange(`from ${low} to ${high}`);
    return options === undefined ? low + width * this.#bits.random() : this.#repeatUniform(low, width, options);
  }

  #repeatUniform(low: number, width: number, options: OneDraw | ManyDraws): number | number[] {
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
    checkFinite(scale, "The standard deviation");
    if (scale < 0) throw streamError("invalid-range", `The standard deviation is ${scale}. It cannot be negative.`);
    return this.#normal(loc, scale, sizeOf(options, "normal"));
  }

  #normal(loc: number, scale: number, size: number | undefined): number | number[] {
    return size === undefined ? loc + scale * standardNormal(this.#bits) : normals(this.#bits, size, loc, scale);
  }

  /** A normal value with mean 0 and standard deviation 1. */
  standardNormal(options?: OneDraw): number;
  standardNormal(options: ManyDraws): number[];
  standardNormal(options?: OneDraw | ManyDraws, extra?: unknown): number | number[] {
    checkNoMore(extra, "standardNormal", "Its options must be the last argument.");
    // Adding -0 changes no value, where adding 0 would change -0.
    return this.#normal(-0, 1, sizeOf(options, "standardNormal"));
  }

  /** An exponential value with mean `scale` (1 by default), which is the reciprocal of the rate. */
  exponential(scale?: number, options?: OneDraw): number;
  exponential(options: ManyDraws): number[];
  exponential(scale: number, options: ManyDraws): number[];
  exponential(...given: Given): number | number[] {
    const { first: scale = 1, options } = oneParameter("exponential", ...given);
    checkUnsigned(scale, "The scale");
    const size = sizeOf(options, "exponential");
    return size === undefined ? scale * standardExponential(this.#bits) : exponentials(this.#bits, size, scale);
  }

  /** A value whose logarithm is normal, with that `mean` (0 by default) and deviation `sigma` (1 by default). */
  lognormal(mean?: number, sigma?: number, options?: OneDraw): number;
  lognormal(options: ManyDraws): number[];
  lognormal(mean: number, options: ManyDraws): number[];
  lognormal(mean: number, sigma: number, options: ManyDraws): number[];
  lognormal(...given: Given): number | number[] {
    const { first: mean = 0, second: sigma = 1, options } = twoParameters("lognormal", ...given);
    checkFinite(mean, "The mean");
    checkUnsigned(sigma, "sigma");
    const values = this.#normal(mean, sigma, sizeOf(options, "lognormal"));
    if (typeof values === "number") return Math.exp(values);
    for (let index = 0; index < values.length; index++) values[index] = Math.exp(values[index] as number);
    return values;
  }

  /** A gamma value with the given `shape` and `scale` (1 by default). Its mean is their product. */
  gamma(shape: number, scale?: number, options?: OneDraw): number;
  gamma(shape: number, options: ManyDraws): number[];
  gamma(shape: number, scale: number, options: ManyDraws): number[];
  gamma(...given: Given): number | number[] {
    const { first: shape, second: scale = 1, options } = twoParameters("gamma", ...given);
    checkUnsigned(shape, "The shape");
    checkUnsigned(scale, "The scale");
    return numbers(options, "gamma", () => scale * standardGamma(this.#bits, shape));
  }

  /** A beta value from 0 to 1, with mean `a / (a + b)`. Both shapes are above 0. */
  beta(a: number, b: number, options?: OneDraw): number;
  beta(a: number, b: number, options: ManyDraws): number[];
  beta(...given: Given): number | number[] {
    const { first: a, second: b, options } = twoParameters("beta", ...given);
    checkPositive(a, "The shape a");
    checkPositive(b, "The shape b");
    return numbers(options, "beta", () => beta(this.#bits, a, b));
  }

  /** A Dirichlet sample: one share for each shape in `alpha`. The shares add up to 1. */
  dirichlet(alpha: Items<number>, options?: OneDraw): number[];
  dirichlet(alpha: Items<number>, options: ManyDraws): number[][];
  dirichlet(alpha: Items<number>, options?: OneDraw | ManyDraws, extra?: unknown): number[] | number[][] {
    checkNoMore(extra, "dirichlet", "Its options must be the last argument.");
    const draw = dirichletSampler(this.#bits, alpha);
    checkSize((sizeOf(options, "dirichlet") ?? 1) * alpha.length, "The size times the length of alpha");
    return oneOrMany(options, "dirichlet", draw);
  }

  /** A Poisson count with mean `lam` (1 by default, and at most 1e10). */
  poisson(lam?: number, options?: OneDraw): number;
  poisson(options: ManyDraws): number[];
  poisson(lam: number, options: ManyDraws): number[];
  poisson(...given: Given): number | number[] {
    const { first: lam = 1, options } = oneParameter("poisson", ...given);
    return numbers(options, "poisson", poissonSampler(this.#bits, lam));
  }

  /** The number of successes in `n` trials, each of probability `p`. */
  binomial(n: number, p: number, options?: OneDraw): number;
  binomial(n: number, p: number, options: ManyDraws): number[];
  binomial(...given: Given): number | number[] {
    const { first: n, second: p, options } = twoParameters("binomial", ...given);
    return numbers(options, "binomial", binomialSampler(this.#bits, n as number, p as number));
  }

  /** Random bytes. They are not secure, so do not use them for keys or tokens. */
  bytes(length: number): Uint8Array;
  bytes(length: number, extra?: unknown): Uint8Array {
    checkNoMore(extra, "bytes", "It takes only the length.");
    return bytes(this.#bits, checkSize(length, "The length"));
  }

  /** Fills the array as calls of `random()` would, and returns it. */
  fillRandom<T extends Float64Array>(target: T): T {
    checkFloat64Array(target);
    fillRandom(this.#bits, target);
    return target;
  }

  /** Fills the array as calls of `normal()` would, and returns it. */
  fillNormal<T extends Float64Array>(target: T): T;
  fillNormal(target: Float64Array, extra?: unknown): Float64Array {
    checkNoMore(extra, "fillNormal", "It gives standard normals: scale them afterwards.");
    checkFloat64Array(target);
    fillNormal(this.#bits, target);
    return target;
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
    const copy = copyOf(population);
    this.shuffle(copy);
    return copy;
  }

  /** One of the items, or of the integers from 0 to `count` - 1. */
  choice(count: number, options?: ChoiceOptions & OneDraw): number;
  choice(count: number, options: ChoiceOptions & ManyDraws): number[];
  choice<T>(items: Items<T>, options?: ChoiceOptions & OneDraw): T;
  choice<T>(items: Items<T>, options: ChoiceOptions & ManyDraws): T[];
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
    throw streamError("cannot-spawn", "This stream was restored without a seed_sequence, which spawn needs.");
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
 *
 * @example
 * ```ts
 * defaultRng(42).random(); // => 0.7739560485559633
 * ```
 * @throws A `SeedingError` for a negative seed, or one that is no integer. Each method checks its arguments before it
 * draws, so a refused call leaves the stream where it was.
 */
export function defaultRng(seed?: Entropy | SeedSequence | null): Rng {
  return new Rng(seed);
}
