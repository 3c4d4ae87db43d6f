import { errorAtLine, InputError } from "../exit.js";
import { MAX_COMPARED_SEEDS } from "../limits.js";
import { describePlace, type Place } from "./place.js";
import type { SeedRow } from "./seed-rows.js";

interface Entry extends Place, Pick<SeedRow, "scheme" | "globalSeed"> {
  seed: number;
}

export type SeedTable = Map<string, Entry>;

export interface Difference {
  added: (Place & { seed: number })[];
  removed: (Place & { seed: number })[];
  changed: (Place & { before: number; after: number; cause: string })[];
  unchanged: number;
}

const keyOf = ({ task_id, rep_index, path }: Place): string => `${rep_index}:${task_id.length}:${task_id}${path}`;

const placeOf = ({ task_id, rep_index, path }: Place): Place => ({ task_id, rep_index, path });

/** A task's constant seeds are on each of its lines, and are kept once. */
export async function tabulate(rows: AsyncIterable<SeedRow>, onCount: (count: number) => void): Promise<SeedTable> {
  const table: SeedTable = new Map();
  let isEmpty = true;
  for await (const { line, scheme, globalSeed, taskId, repIndex, seeds, constantSeeds = {} } of rows) {
    isEmpty = false;
    for (const [rep_index, byPath] of [
      [repIndex, seeds],
      [null, constantSeeds],
    ] as const) {
      for (const [path, seed] of Object.entries(byPath)) {
        const entry = { task_id: taskId, rep_index, path, seed, scheme, globalSeed };
        const key = keyOf(entry);
        if ((table.get(key)?.seed ?? seed) !== seed) {
          throw errorAtLine(
            line,
            `${describePlace(entry)} has another seed on an earlier line. Compare one run with one run.`,
          );
        }
        table.set(key, entry);
      }
    }
    if (table.size > MAX_COMPARED_SEEDS)
      throw new InputError(`it has more seeds than the limit of ${MAX_COMPARED_SEEDS}.`);
    onCount(table.size);
  }
  if (isEmpty) throw new InputError("it is empty.");
  return table;
}

/** A path that is constant on one side only is still the same component, and a results file never says which it is. */
function counterpart(entry: Entry, own: SeedTable, other: SeedTable): Entry | undefined {
  const constantKey = keyOf({ ...entry, rep_index: null });
  return other.get(keyOf(entry)) ?? (own.has(constantKey) ? undefined : other.get(constantKey));
}

function causeOf(before: Entry, after: Entry): string {
  const causes = [
    before.globalSeed !== after.globalSeed && `global seed ${before.globalSeed} -> ${after.globalSeed}`,
    before.scheme !== after.scheme && `scheme ${before.scheme} -> ${after.scheme}`,
  ].filter(Boolean);
  if (causes.length > 0) return causes.join(" and ");
  if (before.rep_index !== after.rep_index) return after.rep_index === null ? "now constant" : "no longer constant";
  return before.scheme === "custom"
    ? "the custom generator gave another seed"
    : "unknown; run seedpath verify on both files";
}

export function compare(before: SeedTable, after: SeedTable): Difference {
  const difference: Difference = { added: [], removed: [], changed: [], unchanged: 0 };
  const paired = new Set<Entry>();
  function pair(old: Entry, current: Entry): void {
    paired.add(old).add(current);
    const place = placeOf(old.rep_index === null ? current : old);
    if (old.seed === current.seed) difference.unchanged++;
    else difference.changed.push({ ...place, before: old.seed, after: current.seed, cause: causeOf(old, current) });
  }
  for (const old of before.values()) {
    const current = counterpart(old, before, after);
    if (current) pair(old, current);
  }
  for (const current of after.values()) {
    const old = paired.has(current) ? undefined : counterpart(current, after, before);
    if (old) pair(old, current);
  }
  const unpaired = (table: SeedTable): Difference["added"] =>
    [...table.values()].filter((entry) => !paired.has(entry)).map((entry) => ({ ...placeOf(entry), seed: entry.seed }));
  return { ...difference, added: unpaired(after), removed: unpaired(before) };
}
