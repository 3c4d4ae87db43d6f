import { readFileSync, statSync } from "node:fs";
import { InputError, quoted } from "@seedpath/audit/internal";

const MAX_BYTES = 2 ** 22;

/** One case id a line. `#` starts a comment. */
export function readKnownFailures(path: string): Set<string> {
  if (statSync(path).size > MAX_BYTES) throw new InputError(`${path} is over 4 MiB, the limit for known failures.`);
  const entries = readFileSync(path, "utf8")
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/#.*/, "").trim());
  const bad = entries.findIndex((entry) => !/^([a-z0-9-]+\/[a-z0-9._/-]+)?$/.test(entry));
  if (bad >= 0) {
    const fix = "Write one id on each line, as the report shows it, and save the file as UTF-8.";
    throw new InputError(`${path}, line ${bad + 1}: ${quoted(entries[bad] ?? "")} is not a case id. ${fix}`);
  }
  return new Set(entries.filter(Boolean));
}
