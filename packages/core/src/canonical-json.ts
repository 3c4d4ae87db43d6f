import { isPlainObject } from "./checks.js";
import { describe, SeedingError } from "./errors.js";
import { canonicalTree, Literal, type Tree } from "./json-tree.js";

/** The writer is recursive, so this limit stops it on a value that contains itself. */
const MAX_DEPTH = 1500;

function treeOf(value: unknown, depth: number): Tree {
  if (typeof value === "string") return value;
  if (typeof value === "bigint") return new Literal(String(value));
  if (value === null || typeof value === "number" || typeof value === "boolean")
    return new Literal(JSON.stringify(value));
  if (depth > MAX_DEPTH) throw new SeedingError("invalid-text", "The value contains itself, or is nested too deeply.");
  if (Array.isArray(value)) return Array.from(value, (item) => treeOf(item, depth + 1));
  if (isPlainObject(value))
    return new Map(Object.entries(value).map(([key, child]) => [key, treeOf(child, depth + 1)]));
  throw new SeedingError("invalid-text", `JSON has no form for ${describe(value)}. Convert it yourself.`);
}

/**
 * Writes a value as canonical JSON (RFC 8785), with sorted keys and no spaces, so that equal values give the same text.
 * Use it to pass `contentId` a value that is not a string, as `seedpath plan --id-from` does. A bigint keeps every
 * digit, and NaN and the infinities become null.
 *
 * @example
 * ```ts
 * canonicalJson([{ role: "user", content: "Hi" }]); // => '[{"content":"Hi","role":"user"}]'
 * ```
 * @throws A `SeedingError` for anything that JSON lacks, such as `undefined`, a `Date` or a `Map`.
 */
export function canonicalJson(value: unknown): string {
  return canonicalTree(treeOf(value, 0));
}
