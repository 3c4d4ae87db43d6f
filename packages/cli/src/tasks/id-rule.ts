// How one task gets its id, whatever the format of its file.
import { InputError, quoted } from "@seedpath/audit/internal";
import { canonicalJson, contentId } from "@seedpath/core";
import { fieldsAmong, fieldsAt, hasId, onlyValue, SPARE_NAMES, USUAL_NAMES } from "./fields.js";
import { warnOfChangedText } from "./suspect-ids.js";
import { isFields, plainOf, type Reading, type Scalar, type Value } from "./task.js";

/** White space, and the zero-width and direction marks that come along when text is pasted. */
const INVISIBLE = /[\s\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]/;

/** Nothing in a table or a list says whether such characters belong to the id, and either guess could change its seeds. */
function checkUnpadded(id: string): string {
  const padded = (INVISIBLE.test(id.charAt(0) + id.slice(-1)) || id.includes("\r")) && id.trim() !== "";
  if (!padded) return id;
  const fix = "Remove them, or use JSON Lines if they belong to the id.";
  throw new InputError(`the id ${quoted(id)} has spaces or invisible characters around it or in a line break. ${fix}`);
}

function idText(value: Value): string {
  if (typeof value === "string") return value;
  if (value.kind === "scalar" && value.isId) return value.text;
  const found = value.kind !== "scalar" ? "an object or an array" : value.data === null ? "null" : quoted(value.text);
  throw new InputError(`the id is ${found}. It must be a string or an integer without a point or an exponent.`);
}

/** An integer keeps the digits that a JavaScript number would round. */
const exactly = ({ text, data }: Scalar): unknown =>
  typeof data === "number" && /^[-+]?\d+$/.test(text) ? BigInt(text) : data;

function contentText(value: Value): string {
  if (typeof value === "string") return value;
  return value.kind === "scalar" && value.isId ? value.text : canonicalJson(plainOf(value, exactly));
}

/** The id is empty, so the row is most likely not a task at all. */
export class EmptyId extends InputError {}

const isEmpty = (value: Value): boolean =>
  typeof value === "string" ? value.trim() === "" : value.kind === "scalar" && value.data === null;

const valueAt = (task: Value, path: string): Value => onlyValue(fieldsAt(task, path), task, path);

function idFromContent(task: Value, paths: string[], reading: Reading, isUnquoted: boolean): string {
  const values = paths.map((path) => valueAt(task, path));
  if (values.every(isEmpty)) throw new EmptyId("the fields that --id-from names are all empty.");
  const texts = values.map(contentText);
  for (const text of texts) warnOfChangedText(text, isUnquoted, reading);
  return contentId(...texts);
}

/** Gives the function that finds the id of each task of one file. */
export function idRule(reading: Reading, isUnquoted: boolean): (task: Value) => string {
  const { idField, idFrom } = reading;
  if (idFrom !== undefined) return (task) => idFromContent(task, idFrom, reading, isUnquoted);
  let names: readonly string[] | undefined;
  function find(task: Value): Value {
    if (idField !== undefined) return valueAt(task, idField);
    if (!isFields(task)) return task;
    // The first task decides which field holds the ids. Otherwise a task that has lost its id would silently get one
    // from another field.
    names ??= fieldsAmong(task, USUAL_NAMES).length > 0 ? USUAL_NAMES : SPARE_NAMES;
    const found = fieldsAmong(task, names);
    if (found.length === 0 && hasId(task, reading)) {
      throw new InputError(`this task has no field ${names.join(" or ")}, although the first task has.`);
    }
    return onlyValue(found, task, undefined);
  }
  return (task) => (isUnquoted ? checkUnpadded(idText(find(task))) : idText(find(task)));
}

/** Equal for two tasks only when all their fields are. */
export const fingerprintOf = (task: Value): string =>
  contentId(canonicalJson(plainOf(task, ({ text }) => ({ "": text }))));
