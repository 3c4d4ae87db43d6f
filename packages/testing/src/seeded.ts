import type { SeedGenerator } from "@seedpath/core";
import { checkDerivedSeed } from "@seedpath/core/internal";
import { defaultRng, type Rng } from "@seedpath/random";
import { fileInProject, taskId } from "./identity.js";
import { type DefaultSeeds, type FixtureOptions, openRun, type Run } from "./run.js";

/** The random values of one test, dataset case or file. */
export interface Seeded<S extends SeedGenerator = DefaultSeeds> {
  /** One seed, of 31 bits unless a custom generator gives more. */
  readonly seed: number;
  /** A generator for named seeds, already scoped to the task and the repetition. */
  readonly seeds: S;
  /** A random stream that gives the same values as NumPy's `default_rng`. It is independent of `seed`. */
  readonly rng: Rng;
}

/** Each value is made when it is first read, so that a failure lists only the seeds that were used. */
export function seededBy(scope: () => SeedGenerator): Seeded<SeedGenerator> {
  let seeds: SeedGenerator | undefined;
  let seed: number | undefined;
  let rng: Rng | undefined;
  const scoped = (): SeedGenerator => (seeds ??= scope());
  const derive = (path: string): number => checkDerivedSeed(scoped().deriveSeed(path), path);
  return {
    get seed() {
      seed ??= derive("seed");
      return seed;
    },
    get seeds() {
      return scoped();
    },
    get rng() {
      rng ??= defaultRng(derive("rng"));
      return rng;
    },
  };
}

/** A file always uses repetition 0, so that replaying one repeat generates the same cases. */
export function seededFile({ root }: Run, file: string): Seeded<SeedGenerator> {
  return seededBy(() => root.forTask(taskId(file, [])).forRepetition(0));
}

/**
 * The random values of a test file, for cases that are generated while it loads. Pass `import.meta.url` or
 * `__filename`.
 */
export function fileSeeds<S extends SeedGenerator = DefaultSeeds>(
  file: string,
  options: FixtureOptions<S> = {},
): Seeded<S> {
  const inProject = fileInProject(file, "fileSeeds");
  return seededFile(openRun("fileSeeds", options), inProject) as Seeded<S>;
}
