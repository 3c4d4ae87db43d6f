import { parseSeed } from "@seedpath/core";
import { checkDerivedSeed, messageOf, schemes } from "@seedpath/core/internal";
import { InputError } from "../exit.js";
import type { GeneratorFactory } from "../generator-module.js";
import { counted, quoted } from "../terminal.js";
import type { Place } from "./place.js";
import type { SeedRow } from "./seed-rows.js";

export interface Mismatch extends Place {
  line: number;
  recorded: number;
  /** The seed that should be there, or why there is none. */
  derived: number | string;
}

export interface Verdict {
  ok: boolean;
  rows: number;
  rows_without_seeds: number;
  seeds_checked: number;
  seeds_mismatched: number;
  /** Seeds that need their custom generator, or whose row has no global seed. */
  seeds_unchecked: number;
  warnings: string[];
}

type Derive = (path: string, repIndex: number | null) => number | string;

const RANDOM_UUID = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/i;

const isFloat = (globalSeed: string): boolean => /[.eE]/.test(globalSeed);

function withGenerator(factory: GeneratorFactory): (globalSeed: string, taskId: string) => Derive {
  function build(globalSeed: string): ReturnType<GeneratorFactory> {
    try {
      return factory(parseSeed(globalSeed));
    } catch (error) {
      throw new InputError(`the --generator module fails for the global seed ${globalSeed}. ${error}`);
    }
  }
  // Building a generator may open a database, so one root serves all rows of a run.
  let root: { globalSeed: string; generator: ReturnType<GeneratorFactory> } | undefined;
  return (globalSeed, taskId) => {
    if (root?.globalSeed !== globalSeed) root = { globalSeed, generator: build(globalSeed) };
    const task = root.generator.forTask(taskId);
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

function withScheme({ scheme, taskId }: SeedRow, globalSeed: string): Derive | undefined {
  if (scheme === "custom") return undefined;
  return (path, repIndex) => schemes[scheme].seed(messageOf(scheme, globalSeed, taskId, repIndex?.toString(), path));
}

function* mismatchesIn(row: SeedRow, derive: Derive): Iterable<Mismatch> {
  const { line, taskId: task_id, repIndex: rep_index } = row;
  const holdsBothKinds = row.constantSeeds === undefined;
  for (const [path, recorded] of Object.entries(row.seeds)) {
    const derived = derive(path, rep_index);
    if (derived === recorded || (holdsBothKinds && derive(path, null) === recorded)) continue;
    yield { line, task_id, rep_index, path, recorded, derived };
  }
  for (const [path, recorded] of Object.entries(row.constantSeeds ?? {})) {
    const derived = derive(path, null);
    if (derived !== recorded) yield { line, task_id, rep_index: null, path, recorded, derived };
  }
}

function warningsAbout(row: SeedRow, wasChecked: boolean, hasMismatch: boolean): Record<string, string | false> {
  const { globalSeed, generatorType = "DefaultSeedGenerator" } = row;
  return {
    uuid:
      RANDOM_UUID.test(row.taskId) &&
      `Task ids such as ${row.taskId} look like random UUIDs, MASEval's default. Unless they are stored with the tasks, the next run gets other ids and so other seeds.`,
    float:
      globalSeed !== undefined &&
      isFloat(globalSeed) &&
      `The global seed ${globalSeed} is a float. It was hashed as spelled, so it gives other seeds than an integer would.`,
    noGlobalSeed: globalSeed === undefined && `Line ${row.line} has seeds but no global seed to derive them from.`,
    custom:
      !wasChecked &&
      globalSeed !== undefined &&
      `Line ${row.line} is from a custom generator. Pass it with --generator MODULE.`,
    subclass:
      hasMismatch &&
      row.scheme === "classic" &&
      generatorType !== "DefaultSeedGenerator" &&
      `The seeds are from a ${quoted(generatorType)}. If that computes its own seeds, pass its equal with --generator MODULE.`,
  };
}

/** Re-derives every seed, holding one row at a time. */
export async function verifyRows(
  rows: AsyncIterable<SeedRow>,
  factory: GeneratorFactory | undefined,
  onMismatch: (mismatch: Mismatch) => void,
  onRow: (count: number) => void,
): Promise<Verdict> {
  const counts = { rows: 0, rows_without_seeds: 0, seeds_checked: 0, seeds_mismatched: 0, seeds_unchecked: 0 };
  const warnings: Record<string, string> = {};
  let firstGlobalSeed: string | undefined;
  const custom = factory && withGenerator(factory);
  for await (const row of rows) {
    onRow(++counts.rows);
    const seedCount = Object.keys(row.seeds).length + Object.keys(row.constantSeeds ?? {}).length;
    if (seedCount === 0) {
      counts.rows_without_seeds++;
      continue;
    }
    const { globalSeed, taskId } = row;
    firstGlobalSeed ??= globalSeed;
    if (globalSeed !== undefined && globalSeed !== firstGlobalSeed) {
      warnings.mixed ??= `The file mixes runs: line ${row.line} has the global seed ${globalSeed}, an earlier one ${firstGlobalSeed}.`;
    }
    const derive =
      globalSeed === undefined ? undefined : custom ? custom(globalSeed, taskId) : withScheme(row, globalSeed);
    const mismatches = derive ? [...mismatchesIn(row, derive)] : [];
    counts[derive ? "seeds_checked" : "seeds_unchecked"] += seedCount;
    counts.seeds_mismatched += mismatches.length;
    for (const mismatch of mismatches) onMismatch(mismatch);
    for (const [kind, text] of Object.entries(
      warningsAbout(row, derive !== undefined, !custom && mismatches.length > 0),
    )) {
      if (text) warnings[kind] ??= text;
    }
  }
  const ok = counts.seeds_checked > 0 && counts.seeds_mismatched === 0 && counts.seeds_unchecked === 0;
  return { ok, ...counts, warnings: Object.values(warnings) };
}

export function summarise(verdict: Verdict): string {
  const { rows, rows_without_seeds, seeds_checked, seeds_mismatched, seeds_unchecked } = verdict;
  const parts = [
    seeds_checked === 0
      ? `nothing could be checked in ${counted(rows, "row")}`
      : `${counted(seeds_checked, "seed")} checked in ${counted(rows, "row")}`,
    seeds_checked > 0 &&
      (seeds_mismatched === 0 ? "all match" : `${seeds_mismatched.toLocaleString("en-US")} mismatched`),
    seeds_unchecked > 0 && `${counted(seeds_unchecked, "seed")} could not be checked`,
    rows_without_seeds > 0 && `${counted(rows_without_seeds, "row")} without seeds`,
  ];
  return parts.filter(Boolean).join("; ");
}
