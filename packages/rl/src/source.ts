import { SeedingError } from "@seedpath/core";
import { describe, isIndex } from "@seedpath/core/internal";
import { Mt19937 } from "@seedpath/random";
import type { SourceState } from "@seedpath/spec/types/checkpoint";
import { type Checkpoint, mismatch, openCheckpoint, saveCheckpoint } from "./checkpoint.js";

/**
 * A program may load this module twice, in two versions or two module formats. All copies find the same source under
 * this key.
 */
const GLOBAL_SOURCE = Symbol.for("seedpath.rl.globalSource");

export function checkSeed(value: unknown): number {
  if (isIndex(value) && value < 2 ** 32) return value;
  const fix = "Pass an integer from 0 to 2^32 - 1. To use a derived seed, pass { seeds, name } to the constructor.";
  throw new SeedingError("invalid-environment-seed", `The seed is ${describe(value)}. ${fix}`);
}

/**
 * Hands out random generators as Ecole's global source does. Make your own source to keep a library independent of the
 * global one.
 *
 * @example
 * ```ts
 * new RandomSource(7).spawn().nextUint32() === new RandomSource(7).spawn().nextUint32(); // => true
 * ```
 * @throws A `SeedingError` when the seed is not an integer from 0 to 2^32 - 1.
 */
export class RandomSource {
  #state: SourceState;

  /** Without a seed, the source is truly random. */
  constructor(seed?: number) {
    const value = seed === undefined ? crypto.getRandomValues(new Uint32Array(1))[0] : seed;
    this.#state = { seed: checkSeed(value), seeded: seed !== undefined, spawn_count: 0 };
  }

  /** The source behind `seed` and `spawnRandomGenerator`. It is made on first use. */
  static get global(): RandomSource {
    const holder = globalThis as { [GLOBAL_SOURCE]?: RandomSource };
    holder[GLOBAL_SOURCE] ??= new RandomSource();
    return holder[GLOBAL_SOURCE];
  }

  /** Restarts the sequence of spawned generators from a seed. Generators that were already spawned do not change. */
  seed(value: number): void {
    this.#state = { seed: checkSeed(value), seeded: true, spawn_count: 0 };
  }

  /** Returns a new random generator, the next in this source's sequence. */
  spawn(): Mt19937 {
    return Mt19937.fromSeedSeq([this.#state.seed, ++this.#state.spawn_count]);
  }

  /**
   * Saves a checkpoint, so that objects built after a restart get the same generators as they would have without it.
   */
  toJSON(): Checkpoint {
    return saveCheckpoint("random-source", [{ ...this.#state }]);
  }

  /** Continues from a checkpoint. It throws if this source was given a different seed from the saved one. */
  restore(checkpoint: Checkpoint): void {
    const saved = openCheckpoint(checkpoint, "random-source")[0] as SourceState;
    const { seed, seeded } = this.#state;
    if (seeded && saved.seed !== seed) throw mismatch(`a source with seed ${saved.seed}`, `one with seed ${seed}`);
    this.#state = { ...saved };
  }
}

/**
 * Seeds the global source, which makes the whole program reproducible. Call it before building any environment.
 *
 * @example
 * ```ts
 * seed(754);
 * const first = spawnRandomGenerator().nextUint32();
 * seed(754);
 * spawnRandomGenerator().nextUint32() === first; // => true
 * ```
 * @throws A `SeedingError` when the value is not an integer from 0 to 2^32 - 1.
 */
export function seed(value: number): void {
  RandomSource.global.seed(value);
}

/** The next generator of the global source, which is truly random until `seed` is called. */
export function spawnRandomGenerator(): Mt19937 {
  return RandomSource.global.spawn();
}
