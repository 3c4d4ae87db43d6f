// Where an `Environment` or `InstanceGenerator` gets the generator of each episode: by spawn or by path.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { Mt19937 } from "@seedpath/random";
import type { SourceState, SpawnState } from "@seedpath/spec/types/checkpoint";
import { mismatch, type SavedState } from "./checkpoint.js";
import { type Episode, Episodes, PATH_OPTIONS, type PathOptions } from "./episodes.js";
import { checkSeed, RandomSource } from "./source.js";

/** One way to seed: by path, from a copy of `rng`, or by one spawn of `source`, which defaults to the global one. */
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
  const mend = "Pass { seeds, name } to the constructor.";
  return new SeedingError("not-seeded-by-path", `${what} needs seeding by path. ${mend}`);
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

/** A spawn is not compared with a direct seed: the saved run may have called `seed` later than the restore comes. */
function checkSameOrigin(saved: Origin, own: Origin): void {
  if (saved.seed === null || own.seed === null || (saved.spawn === null) !== (own.spawn === null)) return;
  const label = ({ seed, spawn }: Origin): string =>
    spawn === null ? `an object with seed ${seed}` : `spawn ${spawn} of a source with seed ${seed}`;
  if (saved.seed !== own.seed || saved.spawn !== own.spawn) throw mismatch(label(saved), label(own));
}

function bySpawn(initial: Mt19937, initialOrigin: Origin): Seeding {
  let [kept, origin] = [initial, initialOrigin];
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
      [kept, origin] = [new Mt19937(checkSeed(value)), { seed: value, spawn: null }];
    },
    save: () => ({ ...origin, generator: { ...kept.toJSON() } }),
    restore(saved) {
      if ("name" in saved) throw mismatch(describe(saved.name), "an object without a name");
      const { generator, ...savedOrigin } = saved as SpawnState;
      checkSameOrigin(savedOrigin, origin);
      [kept, origin] = [Mt19937.fromJSON(generator as never), savedOrigin];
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
    const mend = "Pass only one of { seeds, name }, { rng } and { source }.";
    throw new SeedingError("invalid-options", `${owner} was given two ways to be seeded. ${mend}`);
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
