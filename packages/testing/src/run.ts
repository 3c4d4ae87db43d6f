import { DefaultSeedGenerator, type GlobalSeed, parseSeed, type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, describe, isIndex } from "@seedpath/core/internal";

/** The generator that tests get unless they are given another. */
export type DefaultSeeds = DefaultSeedGenerator<GlobalSeed>;

/** The options of `fileSeeds`, which `withSeeds` takes too. */
export interface FixtureOptions<S extends SeedGenerator = DefaultSeeds> {
  /** Builds the root generator from the run's global seed. The default is a `classic` `DefaultSeedGenerator`. */
  generator?: ((globalSeed: GlobalSeed) => S) | undefined;
}

/** What all tests of a run share. */
export interface Run {
  root: SeedGenerator;
  /** The repetition that replaces the runner's own count. */
  replayed: number | undefined;
}

/** Environment variables by name. */
export type Environment = Record<string, string | undefined>;

function readGlobalSeed(text: string | undefined): GlobalSeed {
  if (text === "random") {
    throw new SeedingError(
      "unshared-seed",
      "SEEDPATH_SEED=random needs one process to draw the seed for all workers. In the runner's configuration, " +
        'set globalSetup: "seedpath/testing/global-setup". For node:test and Mocha, pass that module to --require, ' +
        "and for Bun to --preload. Deno and bun test --parallel have no such process, so give them a number.",
    );
  }
  try {
    return parseSeed(text || "0");
  } catch (error) {
    throw new SeedingError(
      "invalid-global-seed",
      `SEEDPATH_SEED: ${(error as Error).message} You can also set it to random.`,
    );
  }
}

function readRepetition(text: string | undefined): number | undefined {
  if (!text) return undefined;
  if (/^(0|[1-9][0-9]*)$/.test(text) && isIndex(Number(text))) return Number(text);
  const fix = "Write a whole number from 0 up, or unset it.";
  throw new SeedingError("invalid-repetition", `SEEDPATH_REPETITION: ${describe(text)} is not a repetition. ${fix}`);
}

function buildRoot(globalSeed: GlobalSeed, { generator }: FixtureOptions<SeedGenerator>): SeedGenerator {
  if (generator === undefined) return new DefaultSeedGenerator({ globalSeed });
  const fix = "Pass a function such as (globalSeed) => new MyGenerator({ globalSeed }).";
  if (typeof generator !== "function") {
    throw new SeedingError("invalid-options", `The option generator is ${describe(generator)}. ${fix}`);
  }
  const root = generator(globalSeed);
  // Otherwise SEEDPATH_SEED would silently do nothing.
  if (String(root?.globalSeed) !== String(globalSeed)) {
    const cause = `was given the global seed ${globalSeed} and made one with ${describe(root?.globalSeed)}`;
    throw new SeedingError("invalid-options", `The option generator ${cause}. ${fix}`);
  }
  return root;
}

export function openRun(owner: string, options: FixtureOptions<SeedGenerator>, env: Environment = process.env): Run {
  checkOptions(options, ["generator"], owner);
  return {
    root: buildRoot(readGlobalSeed(env.SEEDPATH_SEED), options),
    replayed: readRepetition(env.SEEDPATH_REPETITION),
  };
}
