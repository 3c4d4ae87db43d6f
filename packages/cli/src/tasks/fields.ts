// Finding a field by the name that a user gave, or by one of the usual names of an id.
import { InputError, quoted } from "@seedpath/audit/internal";
import { type Fields, isFields, isList, type TaskFileOptions, type Value } from "./task.js";

export interface Field {
  path: string;
  value: Value;
}

export const USUAL_NAMES: readonly string[] = ["id", "task_id", "instance_id"];
/** This field often identifies a question that several tasks share, so it is used only if there is no other id. */
export const SPARE_NAMES: readonly string[] = ["question_id"];
const ID_NAMES = [...USUAL_NAMES, ...SPARE_NAMES];

/** The names of the columns of a table without a header. */
export const columnNumbers = (cells: unknown[]): string[] => cells.map((_cell, column) => String(column + 1));

const folded = (name: string): string => name.trim().toLowerCase();

function fieldsWhere(parent: Value, accept: (name: string) => boolean): Field[] {
  if (!isFields(parent)) return [];
  const found: Field[] = [];
  parent.names.forEach((path, index) => {
    if (accept(path)) found.push({ path, value: parent.values[index] as Value });
  });
  return found;
}

export const fieldsAmong = (task: Value, names: readonly string[]): Field[] =>
  fieldsWhere(task, (name) => names.includes(folded(name)));

function childrenNamed(parent: Value, name: string): Field[] {
  if (isList(parent)) {
    const item = /^\d+$/.test(name) ? parent.items()[Number(name)] : undefined;
    return item ? [{ path: name, value: item.value }] : [];
  }
  const exact = fieldsWhere(parent, (other) => other.trim() === name.trim());
  return exact.length > 0 ? exact : fieldsAmong(parent, [folded(name)]);
}

/**
 * Finds a field by its name or dotted path. An exact name is preferred to one in another letter case, and a name that
 * contains dots is preferred to a nested field.
 */
export function fieldsAt(parent: Value, path: string): Field[] {
  const direct = childrenNamed(parent, path);
  if (direct.length > 0) return direct;
  return [...path.matchAll(/\./g)].flatMap(({ index }) =>
    childrenNamed(parent, path.slice(0, index)).flatMap((child) =>
      fieldsAt(child.value, path.slice(index + 1)).map(({ path, value }) => ({ path: `${child.path}.${path}`, value })),
    ),
  );
}

/** The paths that the user named for the id, if any. */
export const namedPaths = ({ idField, idFrom }: TaskFileOptions): string[] | undefined =>
  idFrom ?? (idField === undefined ? undefined : [idField]);

/** Whether the id would be read from a top-level field of this name. */
export function isNeeded(name: string, options: TaskFileOptions): boolean {
  const paths = namedPaths(options);
  if (paths === undefined) return ID_NAMES.includes(folded(name));
  return paths.some((path) => `${folded(path)}.`.startsWith(`${folded(name)}.`));
}

export function hasId(task: Value, options: TaskFileOptions): boolean {
  const paths = namedPaths(options);
  if (paths === undefined) return fieldsAmong(task, ID_NAMES).length > 0;
  return paths.every((path) => fieldsAt(task, path).length > 0);
}

/** Every field that can be reached through objects only, and not through arrays, with the outermost first. */
export function fieldsByLevel(root: Fields): Field[][] {
  const levels: Field[][] = [];
  for (let level = fieldsWhere(root, () => true); level.length > 0; ) {
    levels.push(level);
    level = level.flatMap((parent) =>
      fieldsWhere(parent.value, () => true).map(({ path, value }) => ({ path: `${parent.path}.${path}`, value })),
    );
  }
  return levels;
}

export class MissingField extends InputError {}

/** `path` is `undefined` when the usual names were looked for. */
export function missingField(task: Value, path: string | undefined): MissingField {
  const wanted = path === undefined ? "id, task_id, instance_id or question_id" : quoted(path);
  const present = (isFields(task) ? task.names : []).slice(0, 30).map(quoted).join(", ") || "none";
  return new MissingField(`there is no field ${wanted}. The fields are: ${present}.`);
}

/** The value of the one field that was found. */
export function onlyValue(found: Field[], task: Value, path: string | undefined): Value {
  if (found.length === 1) return (found[0] as Field).value;
  if (found.length === 0) throw missingField(task, path);
  const names = found.map((field) => quoted(field.path));
  const fix = new Set(names).size === 1 ? "Rename all but one." : "Say which with --id-field.";
  throw new InputError(`the id could be ${names.join(" or ")}. ${fix}`);
}
