// Compares the seeds of two manifests or results files.
import { causeOfChange, runKey } from "./cause.js";
import { Column } from "./column.js";
import { type ChangedSeed, type Difference, listOf, type PlacedSeed, type SeedList } from "./difference.js";
import { InputError } from "./input/errors.js";
import { MAX_COMPARED_SEEDS } from "./input/limits.js";
import type { RunFile } from "./input/run-file.js";
import { nameOf } from "./input/text.js";
import { describePlace, type Place } from "./place.js";
import { Numbering, PlaceIndex } from "./place-index.js";
import { rowsOf } from "./rows.js";

/** The seeds of one file. They are stored by entry number in a `PlaceIndex` that both files share. */
class Side {
  readonly seeds = new Column(Float64Array);
  /** The number of the seed's run plus 1, or 0 where this file has no seed. */
  readonly #runOf = new Column(Uint32Array);
  readonly #runs = new Numbering<string>();
  size = 0;

  has(place: number): boolean {
    return place >= 0 && this.#runOf.get(place) > 0;
  }

  add(place: number, seed: number, run: string): void {
    this.seeds.set(place, seed);
    this.#runOf.set(place, this.#runs.add(run) + 1);
    this.size++;
  }

  runAt(place: number): string {
    return this.#runs.values[this.#runOf.get(place) - 1] as string;
  }
}

/** A manifest repeats a task's constant seeds on each of the task's lines. They are stored only once. */
async function load(file: RunFile, places: PlaceIndex, onCount: (count: number) => void): Promise<Side> {
  const side = new Side();
  const refusal = (problem: string): InputError => new InputError(`${nameOf(file.source)}: ${problem}`);
  for await (const rows of rowsOf(file)) {
    for (const row of rows) {
      const run = runKey(row);
      for (const { path, seed, constant } of row.seeds) {
        const place = places.add(places.tasks.add(row.task_id), constant ? null : row.rep_index, path);
        if (!side.has(place)) side.add(place, seed, run);
        if (side.seeds.get(place) === seed) continue;
        const problem = `${describePlace(places.at(place))} has another seed on an earlier line`;
        throw refusal(`line ${row.line}: ${problem}. The file seems to hold several runs; give each run its own file.`);
      }
      if (side.size > MAX_COMPARED_SEEDS) throw refusal(`it has more seeds than the limit of ${MAX_COMPARED_SEEDS}.`);
    }
    onCount(side.size);
  }
  return side;
}

/**
 * Finds the entry in the other file that this one should be compared with, or -1. A path that is constant in only one
 * file is still the same component, and a results file does not say whether a seed is constant.
 */
function counterpart(places: PlaceIndex, place: number, own: Side, other: Side): number {
  if (other.has(place)) return place;
  const constant = places.withoutRepetition(place);
  return other.has(constant) && !own.has(constant) ? constant : -1;
}

function* pairsOf(places: PlaceIndex, before: Side, after: Side): Iterable<[old: number, current: number]> {
  for (let place = 0; place < places.size; place++) {
    const isOld = before.has(place);
    const other = isOld ? counterpart(places, place, before, after) : counterpart(places, place, after, before);
    if (other >= 0) yield isOld ? [place, other] : [other, place];
  }
}

function unpaired(places: PlaceIndex, side: Side, paired: Uint8Array): SeedList<PlacedSeed> {
  return listOf(side.size - paired.reduce((count, flag) => count + flag, 0), function* () {
    for (let place = 0; place < places.size; place++) {
      if (side.has(place) && !paired[place]) yield { ...(places.at(place) as Place), seed: side.seeds.get(place) };
    }
  });
}

function* changesOf(places: PlaceIndex, before: Side, after: Side): Generator<ChangedSeed> {
  for (const [old, current] of pairsOf(places, before, after)) {
    if (before.seeds.get(old) === after.seeds.get(current)) continue;
    const oldPlace = places.at(old);
    const { task_id, rep_index, path } = places.at(current) as Place;
    yield {
      task_id,
      rep_index: oldPlace.rep_index ?? rep_index,
      path,
      before: before.seeds.get(old),
      after: after.seeds.get(current),
      cause: causeOfChange(
        { run: before.runAt(old), constant: oldPlace.rep_index === null },
        { run: after.runAt(current), constant: rep_index === null },
      ),
    };
  }
}

function compare(places: PlaceIndex, before: Side, after: Side): Omit<Difference, "warnings"> {
  const pairedBefore = new Uint8Array(places.size);
  const pairedAfter = new Uint8Array(places.size);
  let changed = 0;
  let unchanged = 0;
  for (const [old, current] of pairsOf(places, before, after)) {
    pairedBefore[old] = 1;
    pairedAfter[current] = 1;
    if (before.seeds.get(old) === after.seeds.get(current)) unchanged++;
    else changed++;
  }
  return {
    ok: changed === 0,
    added: unpaired(places, after, pairedAfter),
    removed: unpaired(places, before, pairedBefore),
    changed: listOf(changed, () => changesOf(places, before, after)),
    unchanged,
    repetitions_compared: null,
  };
}

export async function diffSeeds(
  first: RunFile,
  second: RunFile,
  onProgress: (count: number) => void,
): Promise<Difference> {
  const before = first.source;
  const after = second.source;
  const places = new PlaceIndex();
  const old = await load(first, places, onProgress);
  const current = await load(second, places, (count) => onProgress(old.size + count));
  const difference = compare(places, old, current);
  const unseeded = [...(old.size === 0 ? [before] : []), ...(current.size === 0 ? [after] : [])];
  const warnings = unseeded.map((source) => `${nameOf(source)} has no seeds. Was its run unseeded?`);
  if (difference.changed.length + difference.unchanged === 0) {
    const advice = "Check that both runs use the same task ids and paths.";
    warnings.push(`The files have nothing in common, so no seed was compared. ${advice}`);
  }
  return { ...difference, warnings };
}
