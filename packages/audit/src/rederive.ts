// Derives the seeds of a row again, by its scheme or with the user's own generator.
import { type GlobalSeed, parseSeed, type SeedGenerator } from "@seedpath/core";
import { checkDerivedSeed, schemes } from "@seedpath/core/internal";
import { InputError } from "./input/errors.js";
import type { Place } from "./place.js";
import type { SeedRow } from "./rows.js";

/** A recorded seed that differs from the seed that is derived for its task, repetition and path. */
export interface Mismatch extends Place {
  line: number;
  recorded: number;
  /** The seed that should be there, or why there is none. */
  derived: number | string;
}

export type GeneratorFactory = (globalSeed: GlobalSeed) => SeedGenerator;

type Derive = (path: string, repIndex: number | null) => number | string;

/** Gives `undefined` for a row whose seeds it cannot derive. */
export type Deriver = (row: SeedRow, globalSeed: string) => Derive | undefined;

export function withGenerator(factory: GeneratorFactory): Deriver {
  function build(globalSeed: string): SeedGenerator {
    try {
      return factory(parseSeed(globalSeed));
    } catch (error) {
      throw new InputError(`The custom generator fails for the global seed ${globalSeed}. ${error}`);
    }
  }
  // Building a generator may open a database, so one root serves all rows of a run.
  let root: { globalSeed: string; generator: SeedGenerator } | undefined;
  return ({ task_id }, globalSeed) => {
    if (root?.globalSeed !== globalSeed) root = { globalSeed, generator: build(globalSeed) };
    const task = root.generator.forTask(task_id);
    return (path, repIndex) => {
      try {
        const scoped = repIndex === null ? task : task.forRepetition(repIndex);
        return checkDerivedSeed(scoped.deriveSeed(path, { perRepetition: repIndex !== null }), path);
      } catch (error) {
        return `no seed (${error instanceof Error ? error.message : error})`;
      }
    };
  };
}

export const withScheme: Deriver = ({ scheme, task_id, rep_index }, globalSeed) => {
  if (scheme === "custom") return undefined;
  const { head, tail, seed } = schemes[scheme];
  const rowHead = head(globalSeed, task_id, rep_index?.toString());
  return (path, repIndex) => seed((repIndex === null ? head(globalSeed, task_id, undefined) : rowHead) + tail(path));
};

/**
 * Some files do not say whether a seed is constant. This then tries both kinds, and writes the kind that matched into
 * the row.
 */
export function findMismatches({ line, task_id, rep_index, seeds }: SeedRow, derive: Derive): Mismatch[] {
  const mismatches: Mismatch[] = [];
  for (const entry of seeds) {
    const { path, seed: recorded, constant } = entry;
    const repetition = constant ? null : rep_index;
    const derived = derive(path, repetition);
    if (derived === recorded) entry.constant ??= repetition === null;
    else if (constant === undefined && derive(path, null) === recorded) entry.constant = true;
    else mismatches.push({ line, task_id, rep_index: repetition, path, recorded, derived });
  }
  return mismatches;
}
