import { checkNameLength, InputError, quoted } from "@seedpath/audit/internal";

/** Characters in a JSON array, which is parsed whole. */
export const MAX_ARRAY_LENGTH: number = 256 * 2 ** 20;
export const MAX_TASKS = 5_000_000;
export const MAX_PLANNED_SEEDS = 100_000_000;
export const MAX_REPETITIONS = 1_000_000;

/** Checks a task id or a path. Node turns bytes that are not UTF-8 into U+FFFD before a program sees its arguments. */
export function checkArgument(text: string, what: string): string {
  if (text.includes("\ufffd")) {
    throw new InputError(`The ${what} ${quoted(text)} holds U+FFFD, the mark of bytes that were not UTF-8.`);
  }
  return checkNameLength(text, what);
}
