// A field is a place in a JSON object, written as keys joined by dots.
import { SeedingError } from "@seedpath/core";
import { describe, isRecord } from "@seedpath/core/internal";

export type JsonObject = Record<string, unknown>;

/** A Map, a promise or a buffer is an object too, but spreading it would give an empty copy, so those do not count. */
export const isJsonObject = (value: unknown): value is JsonObject =>
  Object.prototype.toString.call(value) === "[object Object]";

const keysByField = new Map<string, readonly string[]>();

/** Each call reads dozens of the tables' fields, so each is split once. */
export function keysOf(field: string): readonly string[] {
  if (!keysByField.has(field)) keysByField.set(field, field.split("."));
  return keysByField.get(field) as readonly string[];
}

/** The value at a field. Null, and anything missing on the way, gives `undefined`. */
export function readField(root: unknown, field: string): unknown {
  let value = root;
  for (const key of keysOf(field)) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value ?? undefined;
}

export function readText(root: unknown, field: string): string | undefined {
  const value = readField(root, field);
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Refuses a body in which the field could only be written by destroying something. */
export function checkWritable(body: unknown, field: string): void {
  let value = body;
  let place = "body";
  for (const key of field.split(".")) {
    if (!isJsonObject(value)) {
      const cause = `The request's ${place} is ${describe(value)}, so ${field} cannot be set.`;
      throw new SeedingError("invalid-request-body", `${cause} Pass a plain JSON object there.`);
    }
    value = readField(value, key) ?? {};
    place = `${place}.${key}`;
  }
}

/** A copy with the field set. Only the objects on the way are copied. */
export function withField(root: unknown, field: string, value: unknown): JsonObject {
  const [key, ...rest] = field.split(".") as [string, ...string[]];
  const member = rest.length === 0 ? value : withField(readField(root, key), rest.join("."), value);
  return { ...(root as JsonObject | undefined), [key]: member };
}

export const siblingOf = (field: string, key: string): string => field.replace(/[^.]+$/, key);

/** `undefined` for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
