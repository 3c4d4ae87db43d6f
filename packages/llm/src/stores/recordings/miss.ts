// Explains why a request has no recording, by the recording that is most like it.
import { SeedingError } from "@seedpath/core";
import { describe, isRecord } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import { allValuesAt } from "../../json/patterns.js";
import { printTree, treeOf } from "../../json/tree.js";
import { readRecording } from "./file.js";
import { type Folder, fileOf } from "./folder.js";
import type { Identity } from "./request-key.js";

interface Change {
  field: string;
  recorded: string;
  now: string;
}

/** Each miss reads the whole folder, so a run in which everything misses would otherwise take quadratic time. */
const MAX_FILES_SEARCHED = 100_000;
const MAX_CHANGES_SHOWN = 3;
const CONTEXT = 30;
const FIELD_COST = 8;

const spelled = (value: unknown): string => JSON.stringify(value) ?? "absent";

function* changesOf(recorded: unknown, now: unknown, field: string): Iterable<Change> {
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

function excerpt(text: string, at: number): string {
  const start = Math.max(0, at - CONTEXT);
  const end = at + 2 * CONTEXT;
  return `${start > 0 ? "..." : ""}${text.slice(start, end)}${end < text.length ? "..." : ""}`;
}

function showChange(change: Change): string {
  const { start } = spanOf(change);
  const field = spelled(change.field).slice(1, -1);
  return `${field} was ${excerpt(change.recorded, start)} and is now ${excerpt(change.now, start)}`;
}

/** A file that was stored with less ignored may hold a credential, which must not reach a message. */
function comparable({ strip }: Folder, { provider, seed, request }: Recording | Identity): object {
  const { path, query, headers, body = {} } = request ?? {};
  return { provider, seed, path, query, headers, body: JSON.parse(printTree(strip(treeOf(body)).body)) };
}

function readIfSound(folder: Folder, key: string): Recording | undefined {
  try {
    return readRecording(folder.disk, fileOf(folder, key), key);
  } catch {
    // Another request's damaged file is reported when that request is made.
    return undefined;
  }
}

/** The nearest has the fewest differing characters, where each differing field counts as a few more. */
function findNearest(
  folder: Folder,
  identity: Identity,
  names: string[],
): { key: string; changes: Change[] } | undefined {
  const { provider, seed, request } = identity;
  const wanted = { provider, seed, ...request };
  let nearest: { key: string; changes: Change[]; size: number } | undefined;
  for (const key of names.flatMap((name) => /^[0-9a-f]{32}(?=\.json$)/.exec(name) ?? []).sort()) {
    if (++folder.filesSearched > MAX_FILES_SEARCHED) return undefined;
    const recording = readIfSound(folder, key);
    if (!recording) continue;
    const changes = [...changesOf(comparable(folder, recording), wanted, "")];
    const size = changes.reduce((sum, change) => sum + FIELD_COST + spanOf(change).length, 0);
    if (!nearest || size < nearest.size) nearest = { key, changes, size };
  }
  return nearest;
}

/** Enough of a request for its author to know it. With `conversation`, that includes its last message. */
export function nameRequest(
  { provider, seed, request: { path, body } }: Identity,
  conversation: string[] = [],
): string {
  const prompt = allValuesAt(body, conversation).flat().at(-1);
  const last = prompt === undefined ? "" : `, ending in ${excerpt(spelled(prompt), 0)}`;
  const model = body.model === undefined ? "" : `model ${describe(body.model)}, `;
  return `the ${provider} request to ${path} (${model}seed ${seed ?? "none"}${last})`;
}

function describeNearest({ key, changes }: { key: string; changes: Change[] }): string {
  if (changes.length === 0)
    return `${key}.json differs only in what is ignored, in a credential or in the last digits of a long integer, and was recorded with those.`;
  const more = changes.length > MAX_CHANGES_SHOWN ? `; and ${changes.length - MAX_CHANGES_SHOWN} more` : "";
  return `The nearest recording is ${key}.json: ${changes.slice(0, MAX_CHANGES_SHOWN).map(showChange).join("; ")}${more}.`;
}

export function missing(folder: Folder, identity: Identity, conversation: string[]): SeedingError {
  const names = folder.disk.list(folder.path);
  const nearest = names && findNearest(folder, identity, names);
  const sentences = [
    `There is no recording of ${nameRequest(identity, nearest ? [] : conversation)} at ${fileOf(folder, identity.key)}.`,
    nearest && describeNearest(nearest),
    "No call was made.",
    // After a mistyped folder, recording again would pay for a whole run and give other replies.
    names
      ? 'Record it by running once in the mode "record".'
      : 'The folder does not exist: check its path, or run once in the mode "record".',
  ];
  return new SeedingError("recording-missing", sentences.filter(Boolean).join(" "));
}
