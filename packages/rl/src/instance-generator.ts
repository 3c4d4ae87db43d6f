import { describe } from "@seedpath/core/internal";
import type { Mt19937 } from "@seedpath/random";
import { invalidEnvironment, OneAtATime } from "./calls.js";
import { type Checkpoint, openCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { needsName, type Seeding, type SeedingOptions, seedingFor } from "./seeding.js";

/**
 * Ecole's instance generator: an endless iterator of the problems that `generate` draws.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * const sizes = new InstanceGenerator((rng) => rng.uniformInt(10, 20), { seeds: run, name: "instances" });
 * sizes.next().value === sizes.at(0); // => true
 * ```
 * @throws A `SeedingError` for bad options, or when `generate` is no function.
 */
export class InstanceGenerator<Instance> implements IterableIterator<Instance> {
  readonly #generate: (rng: Mt19937) => Instance;
  readonly #seeding: Seeding;
  readonly #calls = new OneAtATime();

  /** Unless the options choose another way of seeding, this spawns its random generator from the global source. */
  constructor(generate: (rng: Mt19937) => Instance, options: SeedingOptions = {}) {
    if (typeof generate !== "function") {
      throw invalidEnvironment(`InstanceGenerator takes a function of a generator, not ${describe(generate)}.`);
    }
    this.#generate = generate;
    this.#seeding = seedingFor(options, "InstanceGenerator");
  }

  /** Seeds the random generator that the following instances draw from. */
  seed(value: number): void {
    this.#calls.checkIdle("seed");
    this.#seeding.seed(value);
  }

  /** The next instance, as `value`. If that is a promise, await it before asking for another. */
  next(): { done: false; value: Instance } {
    const { rng, commit } = this.#seeding.attempt(undefined);
    const finish = (instance: unknown): unknown => {
      commit();
      return instance;
    };
    return { done: false, value: this.#calls.run("next", () => this.#generate(rng), finish) as Instance };
  }

  /** The instance with this index, counted from 0. It needs seeding by path, and does not move the iterator. */
  at(index: number): Instance {
    if (!this.#seeding.episodes) throw needsName("An instance by index");
    // A missing index would make `peek` return the next episode, so it is replaced with NaN, which is refused.
    return this.#generate(this.#seeding.episodes.peek(index ?? Number.NaN).newGenerator());
  }

  /** The generator itself, so a second loop goes on where the first one stopped. */
  [Symbol.iterator](): this {
    return this;
  }

  /** A checkpoint of what the next instance will draw. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    return saveCheckpoint("instance-generator", [this.#seeding.save()]);
  }

  /**
   * Continues from a checkpoint. If the checkpoint is damaged or belongs to another object, this throws and changes
   * nothing.
   */
  restore(checkpoint: Checkpoint): void {
    this.#calls.checkIdle("restore");
    this.#seeding.restore(openCheckpoint(checkpoint, "instance-generator")[0]);
  }
}
