import { inspect, types } from "node:util";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";

const CONTEXT = 40;
const MAX_ITEMS = 10;

/** A value on one line, cut short, with its control characters escaped: model output is not to be trusted. */
export function show(value: unknown): string {
  return inspect(value, { depth: 4, breakLength: Infinity, compact: true, maxArrayLength: 20, maxStringLength: 200 });
}

/** The part of `text` around an offset. */
export function excerpt(text: string, at: number): string {
  const start = Math.max(0, at - CONTEXT);
  const end = at + CONTEXT;
  return show(`${start > 0 ? "..." : ""}${text.slice(start, end)}${end < text.length ? "..." : ""}`);
}

/** A place within the output, such as `output.items[2]`. */
export function showPath(keys: readonly PropertyKey[]): string {
  const step = (key: PropertyKey): string =>
    typeof key === "string" && /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${show(key)}]`;
  return `output${keys.map(step).join("")}`;
}

export function showList(heading: string, items: string[]): string {
  const rest = items.length > MAX_ITEMS ? [`and ${items.length - MAX_ITEMS} more`] : [];
  return [heading, ...items.slice(0, MAX_ITEMS), ...rest].join("\n  ");
}

/** A mistake in the test, as opposed to one in the model's output. */
export function misuse(owner: string, expected: string, value: unknown): SeedingError {
  return new SeedingError("invalid-options", `${owner} takes ${expected}, not ${describe(value)}.`);
}

const isOneText = (value: object): boolean => types.isStringObject(value) || Buffer.isBuffer(value);

/** Refuses a string or a buffer, which would be read as a list of its characters or bytes, and items that could never match. */
export function textsOf(items: unknown, owner: string, what: string): string[] {
  if (typeof items !== "object" || items === null || !(Symbol.iterator in items) || isOneText(items)) {
    throw misuse(owner, `a list of ${what}`, items);
  }
  return [...(items as Iterable<unknown>)].map((item) => {
    if (["string", "number", "bigint"].includes(typeof item)) return String(item);
    throw misuse(owner, `strings or numbers as ${what}`, item);
  });
}
