// A pattern is a field in which a key may also be an index of a list, or `*` for every item or member.

/** All the values that a pattern reaches, without null. */
export function valuesAt(root: unknown, pattern: string): unknown[] {
  let values = [root];
  for (const key of pattern.split(".")) {
    values = values.flatMap((value) => {
      if (typeof value !== "object" || value === null) return [];
      if (key === "*") return Object.values(value);
      return Object.hasOwn(value, key) ? [Reflect.get(value, key)] : [];
    });
  }
  return values.filter((value) => value !== null && value !== undefined);
}

export const allValuesAt = (root: unknown, patterns: readonly string[]): unknown[] =>
  patterns.flatMap((pattern) => valuesAt(root, pattern));

/** A regular expression's source for text in which each `*` stands for `wildcard`. */
export function globSource(glob: string, wildcard: string): string {
  return glob
    .split("*")
    .map((part) => part.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"))
    .join(wildcard);
}
