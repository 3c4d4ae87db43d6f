// Seeding by path: one root seed is derived from the name, and each episode's seed is computed from the root seed.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkPath, deriveChecked, describe, isIndex } from "@seedpath/core/internal";
import { defaultRng, Mt19937, type Rng, SeedSequence } from "@seedpath/random";
import type { PathState } from "@seedpath/spec/types/checkpoint";
import { mismatch, type SavedState } from "./checkpoint.js";
import { checkSeedBits, narrowSeed, type SeedBits } from "./seed-bits.js";

/** Seeds an environment or instance generator by path. */
export interface PathOptions<Seeds extends SeedGenerator = SeedGenerator> {
  /** Any seed generator. A disabled one leaves the episodes unseeded. */
  seeds: Seeds;
  /** The path of the one seed that is derived, such as `train` or `eval`. */
  name: string;
  /** False gives the same episodes in every repetition, as for a fixed evaluation set. The default is true. */
  perRepetition?: boolean | undefined;
  /** How many bits an episode's seed has. The default is 53; pass 32 or 31 to an environment that takes no more. */
  seedBits?: SeedBits | undefined;
  /**
   * What to do when the caller passes a seed to `reset`, as some training libraries always do. The default, `error`,
   * throws.
   */
  onOuterSeed?: "error" | "ignore" | undefined;
}

export const PATH_OPTIONS = ["seeds", "name", "perRepetition", "seedBits", "onOuterSeed"];

/** What seeding by path adds to `info`. The keys are spelled the same in every language. */
export interface EpisodeInfo<Seeds extends SeedGenerator = SeedGenerator> {
  episode_index: number;
  /**
   * The seed of this episode. It is absent when the generator is disabled, or when an inner wrapper did not pass the
   * seed on to the environment.
   */
  episode_seed: ReturnType<Seeds["deriveSeed"]>;
}

export function episodeSeeds(rootSeed: number, index: number): [episodeSeed: number, actionSeed: number] {
  const words = new SeedSequence(rootSeed, { spawnKey: [index] }).generateState(4);
  const top53Bits = (low: number): number => (words[low + 1] as number) * 2 ** 21 + ((words[low] as number) >>> 11);
  return [top53Bits(0), top53Bits(2)];
}

/** One episode or instance of a named object. */
export class Episode {
  readonly index: number;
  readonly seed: number | undefined;
  /** The seed that `info` names. It is `seed`, unless a wrapper was seen to drop or change that. */
  arrivedSeed: number | undefined;
  readonly #actionSeed: number | undefined;
  #actionRng: Rng | undefined;

  constructor(rootSeed: number | undefined, index: number, seedBits: SeedBits = 53) {
    if (!isIndex(index)) {
      throw new SeedingError("invalid-episode", `The index is ${describe(index)}. Pass an integer from 0 up.`);
    }
    this.index = index;
    if (rootSeed !== undefined) {
      const [wideSeed, actionSeed] = episodeSeeds(rootSeed, index);
      this.seed = narrowSeed(wideSeed, seedBits);
      this.#actionSeed = actionSeed;
    }
    this.arrivedSeed = this.seed;
  }

  get actionRng(): Rng {
    this.#actionRng ??= defaultRng(this.#actionSeed);
    return this.#actionRng;
  }

  newGenerator(): Mt19937 {
    const seed = this.seed ?? defaultRng().integers(0, Number.MAX_SAFE_INTEGER);
    return Mt19937.fromSeedSeq([seed % 2 ** 32, Math.floor(seed / 2 ** 32)]);
  }

  /** A copy of `info` that names this episode. */
  label(info: object | undefined): object {
    const { index, arrivedSeed: seed } = this;
    const labels = seed === undefined ? { episode_index: index } : { episode_index: index, episode_seed: seed };
    // This runs at every step, and in V8 a spread followed by new keys takes many times as long.
    return Object.assign({}, info, labels);
  }
}

/**
 * Counts the episodes of an object that is seeded by path. An episode is counted only after its reset succeeds, so a
 * retry gets the same seed.
 */
export class Episodes {
  readonly name: string;
  readonly seedBits: SeedBits;
  readonly #ignoresOuterSeed: boolean;
  readonly #rootSeed: number | undefined;
  #nextIndex = 0;
  #current: Episode | undefined;

  constructor({ seeds, name, perRepetition = true, seedBits = 53, onOuterSeed = "error" }: PathOptions) {
    this.name = checkPath(name);
    this.seedBits = checkSeedBits(seedBits);
    if (onOuterSeed !== "error" && onOuterSeed !== "ignore") {
      const fix = 'Pass "error" or "ignore".';
      throw new SeedingError("invalid-options", `The option onOuterSeed is ${describe(onOuterSeed)}. ${fix}`);
    }
    this.#ignoresOuterSeed = onOuterSeed === "ignore";
    if (typeof seeds?.deriveSeed !== "function") {
      const fix = "Pass a generator, such as root.forTask(id).forRepetition(0).";
      throw new SeedingError("invalid-options", `The option seeds of ${describe(name)} is ${describe(seeds)}. ${fix}`);
    }
    this.#rootSeed = deriveChecked(seeds, name, { perRepetition });
  }

  get current(): Episode {
    if (this.#current) return this.#current;
    throw new SeedingError("no-episode", `${describe(this.name)} has not started an episode. Call reset first.`);
  }

  peek(index: number = this.#nextIndex): Episode {
    return new Episode(this.#rootSeed, index, this.seedBits);
  }

  /**
   * Throws because the caller passed a seed, unless the options say to ignore it. `name` is the name to show in the
   * error.
   */
  meetOuterSeed(name: string = this.name): void {
    if (!this.#ignoresOuterSeed) throw refuseSeed(name);
  }

  start(episode: Episode): void {
    this.#current = episode;
    this.#nextIndex = episode.index + 1;
  }

  save(): PathState {
    const state = { name: this.name, root_seed: this.#rootSeed ?? null, next_index: this.#nextIndex };
    return this.seedBits === 53 ? state : { ...state, seed_bits: this.seedBits };
  }

  /** This is separate from `restore`, so that a vector environment can check all its members before it changes any. */
  checkOwn(saved: SavedState): PathState {
    const label = ({ name, root_seed }: PathState): string => `${describe(name)} with root seed ${root_seed ?? "none"}`;
    const own = this.save();
    if (!("name" in saved)) throw mismatch("an object without a name", label(own));
    if (saved.name !== own.name || saved.root_seed !== own.root_seed) throw mismatch(label(saved), label(own));
    if (saved.seed_bits !== own.seed_bits) {
      throw mismatch(`an object with seedBits ${saved.seed_bits ?? 53}`, `one with seedBits ${this.seedBits}`);
    }
    return saved;
  }

  restore(saved: SavedState): void {
    this.#nextIndex = this.checkOwn(saved).next_index;
    this.#current = undefined;
  }
}

function refuseSeed(name: string): SeedingError {
  const fix =
    "To repeat an episode, call reset with { episode: k }; to repeat an instance, call at(k). " +
    'If a library passes the seed, build this with { onOuterSeed: "ignore" }.';
  return new SeedingError("seeded-by-path", `${describe(name)} is seeded by its name and takes no other seed. ${fix}`);
}

/**
 * An episode index in the wrong argument would be passed on to the environment, and the next episode would silently
 * start instead of the one that was meant.
 */
export function misplacedEpisode(call: string): SeedingError {
  return new SeedingError("invalid-options", `The option episode is in the wrong place. Call ${call}.`);
}
