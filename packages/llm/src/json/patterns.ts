// A pattern is a field in which a key may also be an index of a list, or `*` for every item or member.

import { keysOf } from "./fields.js";

function gather(value: unknown, keys: readonly string[], depth: number, found: unknown[]): void {
  const key = keys[depth];
  if (value === null || value === undefined) return;
  if (key === undefined) found.push(value);
  else if (typeof value !== "object") return;
  else if (key === "*") for (const child of Object.values(value)) gather(child, keys, depth + 1, found);
  else if (Object.hasOwn(value, key)) gather(Reflect.get(value, key), keys, depth + 1, found);
}

/** All the values that the patterns reach, without null. */
export function allValuesAt(root: unknown, patterns: readonly string[]): unknown[] {
  const found: unknown[] = [];
  for (const pattern of patterns) gather(root, keysOf(pattern), 0, found);
  return found;
}

export const valuesAt = (root: unknown, pattern: string): unknown[] => allValuesAt(root, [pattern]);

/** A regular expression's source for text in which each `*` stands for `wildcard`. */
export function globSource(glob: string, wildcard: string): string {
  return glob
    .split("*")
    .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"))
    .join(wildcard);
}
