// Where the tasks are within a JSON or YAML document.
import { InputError, quoted } from "@seedpath/audit/internal";
import { quote } from "shlex";
import { type Field, fieldsAt, fieldsByLevel, hasId, namedPaths } from "./fields.js";
import { isFields, isList, type Reading, type Task, type Value } from "./task.js";

/** An array of objects. */
interface Records {
  path: string;
  items: Task[];
}

function recordsAmong(fields: Field[]): Records[] {
  return fields
    .map(({ path, value }) => ({ path, items: isList(value) ? value.items() : [] }))
    .filter(({ items }) => items.some(({ value }) => isFields(value)));
}

const recordsIn = (document: Value): Records[][] =>
  (isFields(document) ? fieldsByLevel(document) : []).map(recordsAmong).filter(({ length }) => length > 0);

const flagsFor = (arrays: Records[]): string =>
  arrays
    .slice(0, 10)
    .map(({ path }) => `--records ${quote(path)}`)
    .join(" or ");

export function tasksAt({ at, value }: Task, records: string): Task[] {
  const found = fieldsAt(value, records);
  const array = found[0]?.value;
  if (found.length === 1 && isList(array)) return array.items();
  const others = found.length > 1 ? "" : flagsFor(recordsIn(value).flat());
  const problem = `there is ${found.length > 1 ? "more than one field" : "no array"} ${quoted(records)}.`;
  throw new InputError(`${at ? `line ${at}: ` : ""}${problem}${others && ` Pass ${others}`}`);
}

/**
 * The tasks of a file that holds one document. An object on a single line is also JSON Lines with one task, so `line`
 * says whether the file is that by its name or flag ("declared") or only by its shape ("possible").
 */
export function tasksOfDocument(document: Task, reading: Reading, line?: "declared" | "possible"): Task[] {
  if (reading.records !== undefined) return tasksAt(document, reading.records);
  if (isList(document.value)) return document.value.items();
  const levels = recordsIn(document.value);
  const arrays = levels.flat();
  const withIds = arrays.filter(({ items }) => items.some(({ value }) => hasId(value, reading)));
  const hasOwnId = hasId(document.value, reading);
  // A task has arrays of objects too, such as its messages.
  const isMeantAsTask = line === "declared" || (hasOwnId && namedPaths(reading) !== undefined);
  if (arrays.length === 0 || (isMeantAsTask && withIds.length === 0)) return [document];
  if (hasOwnId) {
    const both = `both an id of its own and an array of objects. If the array holds the tasks, pass ${flagsFor(arrays)}`;
    if (line === undefined) {
      throw new InputError(`the object has ${both} and if the object is the one task, put it in an array.`);
    }
    reading.warn("records", `The file's one object is planned as one task, but it has ${both}`);
    return [document];
  }
  const [only, ...beside] = levels[0] as [Records, ...Records[]];
  if (beside.length > 0) {
    throw new InputError(`the object has several arrays of objects. Say which holds the tasks: ${flagsFor(arrays)}`);
  }
  if (arrays.length > 1) {
    const choice = `Say which is meant: ${flagsFor(arrays)}`;
    reading.warn("records", `The tasks are taken from ${quoted(only.path)}, but there are other arrays. ${choice}`);
  }
  return only.items;
}
