// Where an `Environment` or `InstanceGenerator` gets the generator of each episode: by spawn or by path.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { Mt19937 } from "@seedpath/random";
import type { SourceState, SpawnState } from "@seedpath/spec/types/checkpoint";
import { mismatch, type SavedState } from "./checkpoint.js";
import { type Episode, Episodes, PATH_OPTIONS, type PathOptions } from "./episodes.js";
import { checkSeed, RandomSource } from "./source.js";

/**
 * The three ways to seed, of which you choose one: by path (`seeds` and `name`), from a copy of `rng`, or with a
 * generator spawned from `source`. The default is to spawn from the global source.
 */
export type SeedingOptions<Seeds extends SeedGenerator = SeedGenerator> =
  | (PathOptions<Seeds> & { rng?: never; source?: never })
  | { rng: Mt19937; source?: never; seeds?: never; name?: never }
  | { source?: RandomSource | undefined; rng?: never; seeds?: never; name?: never };

/** The randomness of one reset or instance. Nothing is used up until `commit`, so a failure shifts no seed. */
interface Attempt {
  rng: Mt19937;
  episode?: Episode;
  commit(): void;
}

export interface Seeding {
  readonly episodes?: Episodes;
  attempt(index: number | undefined): Attempt;
  seed(value: number): void;
  save(): SavedState;
  restore(saved: SavedState): void;
}

export function needsName(what: string): SeedingError {
  const fix = "Pass { seeds, name } to the constructor.";
  return new SeedingError("not-seeded-by-path", `${what} needs seeding by path. ${fix}`);
}

function byPath(episodes: Episodes): Seeding {
  return {
    episodes,
    attempt(index) {
      const episode = episodes.peek(index);
      return { rng: episode.newGenerator(), episode, commit: () => episodes.start(episode) };
    },
    seed: () => episodes.meetOuterSeed(),
    save: () => episodes.save(),
    restore: (saved) => episodes.restore(saved),
  };
}

type Origin = Pick<SpawnState, "seed" | "spawn">;

const UNKNOWN_ORIGIN: Origin = { seed: null, spawn: null };

/**
 * If one side was spawned and the other was seeded directly, they are not compared. The saved run may have called
 * `seed` at a later point than the one at which this run restores.
 */
function checkSameOrigin(saved: Origin, own: Origin): void {
  if (saved.seed === null || own.seed === null || (saved.spawn === null) !== (own.spawn === null)) return;
  const label = ({ seed, spawn }: Origin): string =>
    spawn === null ? `an object with seed ${seed}` : `spawn ${spawn} of a source with seed ${seed}`;
  if (saved.seed !== own.seed || saved.spawn !== own.spawn) throw mismatch(label(saved), label(own));
}

function bySpawn(initial: Mt19937, initialOrigin: Origin): Seeding {
  let kept = initial;
  let origin = initialOrigin;
  return {
    attempt(index) {
      if (index !== undefined) throw needsName("Starting from an index");
      const rng = kept.clone();
      const commit = (): void => {
        kept = rng;
      };
      return { rng, commit };
    },
    seed(value) {
      kept = new Mt19937(checkSeed(value));
      origin = { seed: value, spawn: null };
    },
    save: () => ({ ...origin, generator: { ...kept.toJSON() } }),
    restore(saved) {
      if ("name" in saved) throw mismatch(describe(saved.name), "an object without a name");
      const { generator, ...savedOrigin } = saved as SpawnState;
      checkSameOrigin(savedOrigin, origin);
      kept = Mt19937.fromJSON(generator as never);
      origin = savedOrigin;
    },
  };
}

function wrongType(option: string, value: unknown, expected: string): SeedingError {
  return new SeedingError("invalid-options", `The option ${option} is ${describe(value)}. Pass ${expected}.`);
}

export function seedingFor(options: SeedingOptions, owner: string): Seeding {
  checkOptions(options, [...PATH_OPTIONS, "rng", "source"], owner);
  const named = PATH_OPTIONS.some((key) => key in options);
  if (Number(named) + Number("rng" in options) + Number("source" in options) > 1) {
    const fix = "Pass only one of { seeds, name }, { rng } and { source }.";
    throw new SeedingError("invalid-options", `${owner} was given two ways to be seeded. ${fix}`);
  }
  if (named) return byPath(new Episodes(options as PathOptions));
  if ("rng" in options) {
    if (typeof options.rng?.nextUint32 !== "function") throw wrongType("rng", options.rng, "an Mt19937");
    return bySpawn(options.rng.clone(), UNKNOWN_ORIGIN);
  }
  const { source = RandomSource.global } = options;
  if (typeof source?.spawn !== "function") throw wrongType("source", source, "a RandomSource");
  const rng = source.spawn();
  const { seed, seeded, spawn_count } = source.toJSON().states[0] as SourceState;
  return bySpawn(rng, seeded ? { seed, spawn: spawn_count } : UNKNOWN_ORIGIN);
}
