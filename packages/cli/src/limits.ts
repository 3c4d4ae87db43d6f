import { checkNameLength, InputError, quoted } from "@seedpath/audit/internal";

/** Characters in a JSON document, which is parsed whole. */
export const MAX_JSON_LENGTH: number = 256 * 2 ** 20;
/** Characters in a YAML file, whose parser needs far more memory. */
export const MAX_YAML_LENGTH: number = 16 * 2 ** 20;
/** Bytes of Parquet that are held at once. */
export const MAX_PARQUET_BYTES: number = 512 * 2 ** 20;
/** The parsers recurse. No real task comes near this. */
export const MAX_DEPTH = 1000;
export const MAX_TASKS = 5_000_000;
export const MAX_PLANNED_SEEDS = 100_000_000;
export const MAX_REPETITIONS = 1_000_000;

export function checkTaskCount(count: number | bigint): void {
  if (count > MAX_TASKS) throw new InputError(`there are more tasks than the limit of ${MAX_TASKS}.`);
}

/** Checks a task id or a path. Node turns bytes that are not UTF-8 into U+FFFD before a program sees its arguments. */
export function checkArgument(text: string, what: string): string {
  if (text.includes("\ufffd")) {
    throw new InputError(`The ${what} ${quoted(text)} holds U+FFFD, which usually replaces bytes that were not UTF-8.`);
  }
  return checkNameLength(text, what);
}
