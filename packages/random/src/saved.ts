// Reading saved states. A damaged one is refused, because any repair would silently give other numbers.
import { describe } from "@seedpath/core/internal";
import { streamError } from "./errors.js";

export function damaged(field: string, value: unknown, expected: string): Error {
  return streamError("invalid-stream-state", `The saved state's ${field} is ${describe(value)}. Expected ${expected}.`);
}

/** Checks the format, the kind, and that there are no fields but the given ones. The caller checks their values. */
export function checkSaved(saved: unknown, kind: string, fields: readonly string[]): void {
  if (typeof saved !== "object" || saved === null || !("format" in saved)) {
    const fix = "Pass the object from toJSON(), with its format field, after JSON.parse if it is text.";
    throw streamError("invalid-stream-state", `Cannot restore a stream from ${describe(saved)}. ${fix}`);
  }
  const { format, kind: savedKind, ...rest } = saved as Record<string, unknown>;
  if (format !== 1) {
    const fix = "This release of seedpath reads format 1; a later format needs an upgrade.";
    throw streamError("unsupported-format", `The saved state has format ${describe(format)}. ${fix}`);
  }
  if (savedKind !== kind) throw damaged("kind", savedKind, `"${kind}": call fromJSON on the class that saved it`);
  const unknown = Object.keys(rest).find((key) => !fields.includes(key));
  if (unknown !== undefined) throw damaged("extra field", unknown, `only ${fields.join(", ")}`);
}

/** Large integers are saved as text, since JSON readers round a number above 2^53. */
export function readDecimal(value: unknown, field: string): bigint {
  if (typeof value === "string" && /^(0|[1-9][0-9]*)$/.test(value)) return BigInt(value);
  throw damaged(field, value, "a string of decimal digits");
}
