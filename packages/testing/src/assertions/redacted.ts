import { fail } from "node:assert";
import { excerpt, misuse, showList, showPath, textsOf } from "./show.js";

type Found = [path: PropertyKey[], text: string];

/** Every key, string and number within a value. */
function* textsIn(value: unknown, path: PropertyKey[], seen: Set<unknown>): Generator<Found> {
  if (["string", "number", "bigint"].includes(typeof value)) yield [path, String(value)];
  if (typeof value !== "object" || value === null || seen.has(value)) return;
  seen.add(value);
  if (Symbol.iterator in value) {
    let index = 0;
    for (const item of value as Iterable<unknown>) yield* textsIn(item, [...path, index++], seen);
    return;
  }
  // An error's message and cause are not enumerable.
  const hidden = "stack" in value ? { message: Reflect.get(value, "message"), cause: Reflect.get(value, "cause") } : {};
  for (const [key, item] of Object.entries(hidden)) yield* textsIn(item, [...path, key], seen);
  for (const [key, item] of Object.entries(value)) {
    yield [path, key];
    yield* textsIn(item, [...path, key], seen);
  }
}

/** Tool arguments and JSON answers are text, in which an escape such as `\u00e9` would hide a value. */
function withoutEscapes(text: string): string {
  return text.replace(/\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

/** Gives a function that replaces each value, in any case, by its place in the list. */
function masking(values: string[]): (text: string) => string {
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  const groups = longestFirst.map((value) => `(${value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`);
  const pattern = new RegExp(groups.join("|"), "giu");
  return (text) =>
    text.replace(pattern, (_whole, ...matches) => {
      const value = longestFirst[matches.findIndex((match) => match !== undefined)] as string;
      return `<redacted value ${values.indexOf(value)}>`;
    });
}

/**
 * Asserts that none of the values appears, in any case, anywhere in a text or a structure. The failure shows each place
 * with the value masked, because test logs are widely read.
 */
export function assertRedacted(output: unknown, values: Iterable<string | number | bigint> & object): void {
  const secrets = textsOf(values, "assertRedacted", "redacted values");
  if (secrets.includes("")) throw misuse("assertRedacted", "values with at least one character", "");
  // These hold no text, so the assertion could never fail.
  if (output === undefined || output === null || typeof Object(output).then === "function") {
    throw misuse("assertRedacted", "the output itself", output);
  }
  if (secrets.length === 0) return;
  const mask = masking(secrets);
  const leaks = [...textsIn(output, [], new Set())].flatMap(([path, text]) => {
    if ([text, withoutEscapes(text)].every((form) => mask(form) === form)) return [];
    const masked = text.includes("\\") ? mask(withoutEscapes(mask(text))) : mask(text);
    const place = showPath(path.map((key) => (typeof key === "string" ? mask(key) : key)));
    return `${place}: ${excerpt(masked, masked.indexOf("<redacted value "))}`;
  });
  if (leaks.length > 0) fail(showList("The output holds a redacted value:", leaks));
}
