// Explains why a request has no recording, by the recording that is most like it.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import { type Change, changesOf, excerpt, showChanges, sizeOf, spelled } from "../../json/changes.js";
import { allValuesAt } from "../../json/patterns.js";
import { printTree, treeOf } from "../../json/tree.js";
import { strip } from "../../requests/ignore.js";
import { readRecording } from "./file.js";
import { type Folder, fileOf } from "./folder.js";
import type { Identity } from "./request-key.js";

/** Each miss reads the whole folder, so a run in which everything misses would otherwise take quadratic time. */
const MAX_FILES_SEARCHED = 100_000;

/**
 * A recording that was stored with a shorter `ignore` list may hold a credential. It is stripped again so that the
 * credential cannot appear in a message.
 */
function comparable({ ignore }: Folder, { provider, seed, request }: Recording | Identity): object {
  const { path, query, headers, body = {} } = request ?? {};
  return { provider, seed, path, query, headers, body: JSON.parse(printTree(strip(ignore, treeOf(body)).body)) };
}

function readIfSound(folder: Folder, key: string): Recording | undefined {
  try {
    return readRecording(folder.disk, fileOf(folder, key), key);
  } catch {
    // Another request's damaged file is reported when that request is made.
    return undefined;
  }
}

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
    const size = sizeOf(changes);
    if (!nearest || size < nearest.size) nearest = { key, changes, size };
  }
  return nearest;
}

/**
 * Describes a request well enough for its author to recognise it. With `conversation`, the description includes the
 * last message.
 */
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
    return `${key}.json differs only in what is ignored, in a credential or in the last digits of a long integer, but it was stored under a key that includes those parts.`;
  return `The nearest recording is ${key}.json: ${showChanges(changes)}.`;
}

export function missing(folder: Folder, identity: Identity, conversation: string[]): SeedingError {
  const names = folder.disk.list(folder.path);
  const nearest = names && findNearest(folder, identity, names);
  const sentences = [
    `There is no recording of ${nameRequest(identity, nearest ? [] : conversation)} at ${fileOf(folder, identity.key)}.`,
    nearest && describeNearest(nearest),
    "No call was made.",
    // If the folder's name was mistyped, advice to record again would cost a whole run and give different replies.
    names
      ? 'Record it by running once in the mode "record".'
      : 'The folder does not exist: check its path, or run once in the mode "record".',
  ];
  return new SeedingError("recording-missing", sentences.filter(Boolean).join(" "));
}
