// The seeds of a manifest, a results file or a call log, grouped for `seedpath show`. Nothing is verified.
import { type CallAtLine, callsOf } from "./calls/read.js";
import { InputError } from "./input/errors.js";
import { MAX_COMPARED_SEEDS } from "./input/limits.js";
import { openRunFile } from "./input/run-file.js";
import { nameOf, type Source } from "./input/text.js";
import { rowsOf } from "./rows.js";
import { quoted } from "./wording.js";

/** A path and a description of its seed. */
export type Leaf = [path: string, detail: string];

/** The leaves of each repetition. Those of a manifest's constant seeds are under "constant". */
export type TaskOutline = Map<number | "constant" | null, Leaf[]>;

/** The tasks by id, for each global seed and scheme, all in the order of the file. */
export type Outline = Map<string, Map<string | null, TaskOutline>>;

interface Scope {
  scheme: string;
  global_seed: string | number | null | undefined;
  task_id: string | null;
}

function describeSeeding({ scheme, global_seed }: Scope): string {
  if (global_seed === null) return "Seeding disabled";
  return `Global seed ${global_seed ?? "not recorded"} (${scheme})`;
}

const STATUS_NOTES: Record<CallAtLine["status"], string | undefined> = {
  sent: undefined,
  kept: "the request had its own seed",
  unseeded: undefined,
  omitted: "the endpoint takes no seed",
  unsent: "not sent",
};

function describeCall({ seed, sent_seed, status, constant, ok, replayed }: CallAtLine): string {
  const notes = [
    constant && "constant",
    STATUS_NOTES[status],
    sent_seed !== null && String(sent_seed) !== String(seed) && `sent as ${sent_seed}`,
    !ok && status !== "unsent" && "failed",
    replayed && "replayed",
  ].filter(Boolean);
  return `${seed ?? "no seed"}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
}

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key) as Value;
}

/** With `taskIds`, only those tasks are kept, and each must be in the file. */
export async function outlineOf(
  source: Source,
  taskIds: string[] | undefined,
  warn: (warning: string) => void,
): Promise<Outline> {
  const file = await openRunFile(source);
  const refusal = (problem: string): InputError => new InputError(`${nameOf(source)}: ${problem}`);
  const wanted = taskIds && new Set<string | null>(taskIds);
  const isWanted = ({ task_id }: Scope): boolean => wanted?.has(task_id) ?? true;
  const outline: Outline = new Map();
  let count = 0;

  function add(scope: Scope, repetition: number | "constant" | null, leaves: Leaf[]): void {
    count += Math.max(leaves.length, 1);
    if (count > MAX_COMPARED_SEEDS) {
      throw refusal(`it has more seeds than the limit of ${MAX_COMPARED_SEEDS}. Choose some with --task.`);
    }
    const tasks = entryOf(outline, describeSeeding(scope), () => new Map<string | null, TaskOutline>());
    const list = entryOf(
      entryOf(tasks, scope.task_id, (): TaskOutline => new Map()),
      repetition,
      (): Leaf[] => [],
    );
    for (const leaf of leaves) list.push(leaf);
  }

  if (file.isCallLog) {
    for await (const calls of callsOf(file, warn)) {
      for (const call of calls.filter(isWanted)) add(call, call.rep_index, [[call.path, describeCall(call)]]);
    }
  } else {
    const seen = new Set<string>();
    for await (const rows of rowsOf(file)) {
      for (const row of rows.filter(isWanted)) {
        const leaves = (constant: boolean): Leaf[] =>
          row.seeds
            .filter((each) => (each.constant === true) === constant)
            .map(({ path, seed }) => [path, String(seed)]);
        // Every row of a task repeats its constant seeds.
        const constants = leaves(true).filter((leaf) => {
          const key = JSON.stringify([row.scheme, row.global_seed, row.task_id, leaf]);
          return !seen.has(key) && seen.add(key);
        });
        if (constants.length > 0) add(row, "constant", constants);
        const varying = leaves(false);
        if (row.rep_index !== null || varying.length > 0 || row.seeds.length === 0) add(row, row.rep_index, varying);
      }
    }
  }
  if (file.isEmpty) throw refusal("it is empty.");
  const missing = taskIds?.find((id) => ![...outline.values()].some((tasks) => tasks.has(id)));
  if (missing !== undefined) throw refusal(`it has no task ${quoted(missing)}.`);
  return outline;
}
