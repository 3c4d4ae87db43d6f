import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SeedingError } from "@seedpath/core";
import { readStoredCall } from "@seedpath/llm/internal";
import { nameOf, type Source } from "../input/text.js";
import { counted } from "../wording.js";
import { readCalls } from "./read.js";
import { checkFolder } from "./recorded-fields.js";

export interface RecordingsInUse {
  /** The paths of the recordings that no log names. */
  unused: string[];
  used: number;
  /** Recordings of embeddings and other such calls. No log lists those, so nothing shows whether they are in use. */
  not_logged: number;
  /** Reasons to suspect that a log does not list every recording that its run needs. */
  doubts: string[];
  warnings: string[];
}

async function readLog(log: Source): Promise<{ keys: Set<string>; doubts: string[] }> {
  const keys = new Set<string>();
  const doubts: string[] = [];
  const isAnswered = new Map<string, boolean>();
  for await (const call of readCalls(log, { onWarning: (warning) => doubts.push(warning) })) {
    const { recording, request_digest, rep_index, task_id } = call;
    if (recording !== null) keys.add(recording);
    const request = `${request_digest} ${rep_index} ${task_id}`;
    isAnswered.set(request, isAnswered.get(request) || recording !== null);
  }
  const lacking = [...isAnswered.values()].filter((answered) => !answered).length;
  if (lacking > 0 && keys.size > 0) {
    doubts.push(
      `${nameOf(log)} has ${counted(lacking, "request")} without a recording, so its run may have stopped early.`,
    );
  }
  return { keys, doubts };
}

/**
 * Finds the recordings that no log refers to. Only valid recordings are reported as unused; damaged ones and other
 * files in the folder are not.
 */
export async function findUnusedRecordings(folder: string, logs: Source[]): Promise<RecordingsInUse> {
  checkFolder(folder);
  const keys = new Set(readdirSync(folder).flatMap((name) => /^[0-9a-f]{32}(?=\.json$)/.exec(name) ?? []));
  const found: RecordingsInUse = { unused: [], used: 0, not_logged: 0, doubts: [], warnings: [] };
  const used = new Set<string>();
  for (const log of logs) {
    const { keys: named, doubts } = await readLog(log);
    const inFolder = [...named].filter((key) => keys.has(key));
    for (const key of inFolder) used.add(key);
    if (inFolder.length === 0) doubts.push(`${nameOf(log)} uses no recording in ${folder}.`);
    found.doubts.push(...doubts);
  }
  for (const key of [...keys].filter((name) => !used.has(name)).sort()) {
    try {
      if (readStoredCall(folder, key)?.isLogged) found.unused.push(join(folder, `${key}.json`));
      else found.not_logged++;
    } catch (error) {
      if (!(error instanceof SeedingError)) throw error;
      found.warnings.push(`${error.message} It is left as it is.`);
    }
  }
  return { ...found, used: used.size };
}
