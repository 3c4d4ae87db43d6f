import { readdirSync } from "node:fs";
import { join } from "node:path";
import { SeedingError } from "@seedpath/core";
import { readStoredCall } from "@seedpath/llm/internal";
import { nameOf, type Source } from "../input/text.js";
import { readCalls } from "./read.js";
import { checkFolder } from "./recorded-fields.js";

export interface RecordingsInUse {
  /** The paths of the recordings that no log names. */
  unused: string[];
  used: number;
  /** Recordings of embeddings and other such calls. No log lists those, so nothing shows whether they are in use. */
  not_logged: number;
  warnings: string[];
}

/** Only sound recordings are ever called unused. Whatever else lies in the folder is left alone. */
export async function findUnusedRecordings(folder: string, logs: Source[]): Promise<RecordingsInUse> {
  checkFolder(folder);
  const keys = new Set(readdirSync(folder).flatMap((name) => /^[0-9a-f]{32}(?=\.json$)/.exec(name) ?? []));
  const found: RecordingsInUse = { unused: [], used: 0, not_logged: 0, warnings: [] };
  const used = new Set<string>();
  for (const log of logs) {
    let usesAny = false;
    for await (const { recording } of readCalls(log, { onWarning: (warning) => found.warnings.push(warning) })) {
      if (recording === null || !keys.has(recording)) continue;
      used.add(recording);
      usesAny = true;
    }
    if (!usesAny) found.warnings.push(`${nameOf(log)} uses no recording in ${folder}.`);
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
