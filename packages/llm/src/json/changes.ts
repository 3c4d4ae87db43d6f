// How two JSON values differ, field by field.
import { isRecord } from "@seedpath/core/internal";

export interface Change {
  field: string;
  recorded: string;
  now: string;
}

const MAX_CHANGES_SHOWN = 3;
const CONTEXT = 30;
const FIELD_COST = 8;

export const spelled = (value: unknown): string => JSON.stringify(value) ?? "absent";

export function* changesOf(recorded: unknown, now: unknown, field: string): Iterable<Change> {
  const areAlike = [Array.isArray, isRecord].some((isKind) => isKind(recorded) && isKind(now));
  if (!areAlike) {
    if (recorded !== now) yield { field, recorded: spelled(recorded), now: spelled(now) };
    return;
  }
  const [before, after] = [recorded, now].map((value) => new Map(Object.entries(value as object))) as [
    Map<string, unknown>,
    Map<string, unknown>,
  ];
  const keys = new Set([...before.keys(), ...after.keys()]);
  if (field.endsWith(".properties") && keys.size === before.size && keys.size === after.size) {
    yield* changesOf(
      spelled([...before.keys()]).replaceAll('"', ""),
      spelled([...after.keys()]).replaceAll('"', ""),
      `the order of ${field}`,
    );
  }
  for (const key of keys) yield* changesOf(before.get(key), after.get(key), field ? `${field}.${key}` : key);
}

/** Where two texts start to differ, and how many characters lie between their common start and their common end. */
function spanOf({ recorded, now }: Change): { start: number; length: number } {
  const shorter = Math.min(recorded.length, now.length);
  let start = 0;
  let end = 0;
  while (start < shorter && recorded[start] === now[start]) start++;
  while (start + end < shorter && recorded.at(-1 - end) === now.at(-1 - end)) end++;
  return { start, length: Math.max(recorded.length, now.length) - start - end };
}

export function excerpt(text: string, at: number): string {
  const start = Math.max(0, at - CONTEXT);
  const end = at + 2 * CONTEXT;
  return `${start > 0 ? "..." : ""}${text.slice(start, end)}${end < text.length ? "..." : ""}`;
}

function showChange(change: Change): string {
  const { start } = spanOf(change);
  const field = spelled(change.field).slice(1, -1);
  return `${field} was ${excerpt(change.recorded, start)} and is now ${excerpt(change.now, start)}`;
}

/** The number of differing characters, where each differing field counts as a few more. */
export const sizeOf = (changes: Change[]): number =>
  changes.reduce((sum, change) => sum + FIELD_COST + spanOf(change).length, 0);

export function showChanges(changes: Change[]): string {
  const more = changes.length > MAX_CHANGES_SHOWN ? `; and ${changes.length - MAX_CHANGES_SHOWN} more` : "";
  return changes.slice(0, MAX_CHANGES_SHOWN).map(showChange).join("; ") + more;
}
