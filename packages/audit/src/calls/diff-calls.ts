// Compares two call logs, task by task and repetition by repetition.
import { byCodePoint } from "@seedpath/core/internal";
import { type ChangedSeed, type Difference, listOf, type PlacedSeed, type SeedList } from "../difference.js";
import type { RunFile } from "../input/run-file.js";
import { counted } from "../wording.js";
import { callOf, compareCalls, type Divergence, groupBy, settled } from "./first-difference.js";
import { type CallAtLine, callsOf } from "./read.js";
import { RecordedFields } from "./recorded-fields.js";

const placeOf = ({ task_id, rep_index, path }: CallAtLine) => ({ task_id: task_id ?? "", rep_index, path });

function sorted<Item extends PlacedSeed | ChangedSeed>(items: Item[]): SeedList<Item> {
  items.sort(
    (a, b) =>
      byCodePoint(a.task_id, b.task_id) || (a.rep_index ?? -1) - (b.rep_index ?? -1) || byCodePoint(a.path, b.path),
  );
  return listOf(items.length, () => items.values());
}

const seedsOf = (calls: CallAtLine[]): SeedList<PlacedSeed> =>
  sorted(calls.map((call) => ({ ...placeOf(call), seed: call.seed })));

async function load(
  file: RunFile,
  warnings: string[],
  onCount: (count: number) => void,
): Promise<Map<string, CallAtLine[]>> {
  const all: CallAtLine[] = [];
  for await (const calls of callsOf(file, (warning) => warnings.push(warning))) {
    for (const call of calls) all.push(call);
    onCount(all.length);
  }
  return groupBy(all, ({ task_id, rep_index }) => `${rep_index} ${task_id}`);
}

function changeOf([first, ...others]: [Divergence, ...Divergence[]], recorded: RecordedFields): ChangedSeed {
  const { reason, cause, before, after } = first;
  const read = reason === "reply" ? recorded.ofReplies : recorded.ofRequests;
  const fields = before && after && reason !== "seed" ? read.call(recorded, before, after) : undefined;
  const also = others.filter((other) => other.reason === reason).map((other) => callOf(other).path);
  const seeds = { before: before?.seed ?? null, after: after?.seed ?? null };
  return { ...placeOf(callOf(first)), ...seeds, cause, reason, also, ...(fields && { fields }) };
}

/** The first call of each task that has its id from its content, and that the other log lacks in every repetition. */
function lostPrompts(own: Map<string, CallAtLine[]>, other: Map<string, CallAtLine[]>): CallAtLine[] {
  const tasks = new Set([...other.values()].map(([call]) => call?.task_id));
  return [...own.values()]
    .filter(([call]) => call?.by_content && !tasks.has(call.task_id))
    .map((calls) => settled(calls).sort((a, b) => a.turn - b.turn || a.sample - b.sample)[0] as CallAtLine);
}

/**
 * When task ids come from content, editing a prompt makes a new task. So if a task has disappeared and new tasks have
 * appeared, the missing task is reported as changed.
 */
function editedPrompts(lost: CallAtLine[], gained: CallAtLine[], recorded: RecordedFields): ChangedSeed[] {
  const cause =
    "the second run has other prompts in place of this one, so the program was edited or has randomness of its own";
  return (gained.length === 0 ? [] : lost).map((call) => {
    const fields = recorded.ofNearest(call, gained);
    return {
      ...placeOf(call),
      before: call.seed,
      after: null,
      cause,
      reason: "request",
      also: [],
      ...(fields && { fields }),
    };
  });
}

export async function diffCalls(
  first: RunFile,
  second: RunFile,
  folders: readonly string[],
  onProgress: (count: number) => void,
): Promise<Difference> {
  const recorded = new RecordedFields(folders);
  const warnings: string[] = [];
  let read = 0;
  const before = await load(first, warnings, (count) => {
    read = count;
    onProgress(count);
  });
  const after = await load(second, warnings, (count) => onProgress(read + count));
  const changed = editedPrompts(lostPrompts(before, after), lostPrompts(after, before), recorded);
  const edited = new Set(changed.map(({ task_id }) => task_id));
  const removed: CallAtLine[][] = [];
  const added: CallAtLine[][] = [];
  let unchanged = 0;
  let unanswered = 0;
  let compared = changed.length;
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const comparison = compareCalls(settled(before.get(key) ?? []), settled(after.get(key) ?? []));
    const [divergence, ...others] = comparison.divergences;
    if (divergence) changed.push(changeOf([divergence, ...others], recorded));
    if (divergence || comparison.equal > 0) compared++;
    unchanged += comparison.equal;
    unanswered += comparison.unanswered;
    removed.push(comparison.removed.filter(({ task_id }) => !edited.has(task_id ?? "")));
    added.push(comparison.added);
  }
  if (unanswered > 0)
    warnings.push(`${counted(unanswered, "call")} failed in both runs, so no reply was compared for them.`);
  else if (compared === 0)
    warnings.push("The logs have no call in common. Check that both runs use the same task ids and call names.");
  const unexplained = changed.filter(({ reason, fields }) => reason !== "seed" && fields === undefined).length;
  if (folders.length > 0 && unexplained > 0) {
    warnings.push(
      `No field is shown for ${counted(unexplained, "difference")}: the folders lack a recording of one of the calls.`,
    );
  }
  return {
    ok: changed.length === 0 && compared > 0,
    added: seedsOf(added.flat()),
    removed: seedsOf(removed.flat()),
    changed: sorted(changed),
    unchanged,
    repetitions_compared: compared,
    warnings,
  };
}
