import { InputError } from "./errors.js";

/** Characters in one line or CSV record. A task with a long context, or a result with its traces, takes a few megabytes. */
export const MAX_RECORD_LENGTH: number = 64 * 2 ** 20;
export const MAX_NAME_LENGTH = 4096;
/** Seeds in each file of a `diff`. */
export const MAX_COMPARED_SEEDS = 5_000_000;
/** Rows and seeds together that `verify` remembers. A JavaScript Map cannot hold many more task ids than this. */
export const MAX_REMEMBERED = 16_000_000;

/** The most lines that a call log may have. There is a limit because every line is held in memory. */
export const MAX_CALLS = 2_000_000;

export function checkNameLength(text: string, what: string): string {
  if (text.length <= MAX_NAME_LENGTH) return text;
  throw new InputError(`The ${what} has ${text.length} characters; the limit is ${MAX_NAME_LENGTH}.`);
}
