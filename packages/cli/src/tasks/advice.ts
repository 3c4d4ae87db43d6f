// Recommends flags that would give a file's tasks their ids. If the file is small enough, each is tried on it first.
import { InputError } from "@seedpath/audit/internal";
import { quote } from "shlex";
import { columnNumbers, type Field, fieldsByLevel } from "./fields.js";
import { type Fields, isFields, type TaskFileOptions, type Value } from "./task.js";

/** What the first row of a table seems to be. */
export type FirstRow = "header" | "task" | "either";

/** A refusal that other flags may avoid. */
export class NoUsableId extends InputError {
  constructor(
    message: string,
    readonly task: Value,
    readonly firstRow: FirstRow = "header",
  ) {
    super(message);
  }
}

/** Says whether the whole file can be read with these options. It is absent when the file is too long to read again. */
type Trial = ((options: TaskFileOptions) => Promise<boolean>) | undefined;

const MAX_ID_FIELDS = 4;
const MAX_SUGGESTED_FIELDS = 40;

const isWords = ({ value }: Field): boolean =>
  typeof value === "string" ? /\S\s+\S/.test(value) : value.kind !== "scalar";

const isNamedLikeId = ({ path }: Field): boolean =>
  path === "1" || /(^|[\W_])(q?id|uu?id|guid|idx|key|name)$/i.test(path) || /[a-z]I[dD]$/.test(path);

/**
 * The best candidates come first: an id under another name, then a hash of what the task asks, then a hash of all its
 * fields, including the answers.
 */
function candidatesFor(task: Fields, base: TaskFileOptions): TaskFileOptions[] {
  const levels = fieldsByLevel(task);
  // A column without a name is most often a row's number, which changes when a row is added.
  const all = (levels[0] ?? []).filter(({ path }) => path.trim() !== "");
  const ids = levels.flat().filter((field) => isNamedLikeId(field) && !isWords(field));
  const contents = [all.filter(isWords), all].filter(({ length }) => length > 0 && length <= MAX_SUGGESTED_FIELDS);
  return [
    ...ids.slice(0, MAX_ID_FIELDS).map(({ path }) => ({ ...base, idField: path.trim(), idFrom: undefined })),
    ...contents.map((fields) => ({ ...base, idField: undefined, idFrom: fields.map(({ path }) => path.trim()) })),
  ];
}

const asCell = (name: string): string => (/[",\r\n]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);

function flagsOf({ header, idField, idFrom }: TaskFileOptions): string {
  const id = idFrom ? `--id-from ${quote(idFrom.map(asCell).join(","))}` : `--id-field ${quote(idField as string)}`;
  return header === false ? `--no-header ${id}` : id;
}

async function bestOf(candidates: TaskFileOptions[], works: Trial): Promise<string | undefined> {
  if (works === undefined) {
    const likely = [candidates.find(({ idField }) => idField), candidates.at(-1)].filter((options) => !!options);
    return likely.length === 0 ? undefined : `try ${likely.map(flagsOf).join(" or else ")}`;
  }
  for (const options of candidates) if (await works(options)) return `pass ${flagsOf(options)}`;
  return undefined;
}

const GENERAL_ADVICE = "Name the id with --id-field, or make one from the task's content with --id-from.";

export async function adviceFor({ task, firstRow }: NoUsableId, given: TaskFileOptions, works: Trial): Promise<string> {
  if (!isFields(task)) return GENERAL_ADVICE;
  const numbered = { ...task, names: columnNumbers(task.values) };
  const named = firstRow === "task" ? undefined : await bestOf(candidatesFor(task, given), works);
  const headless =
    firstRow === "header" ? undefined : await bestOf(candidatesFor(numbered, { ...given, header: false }), works);
  // No full stop follows the flags, since it would be copied with them.
  if (named && headless) return `If the first row is a header, ${named} and if it is a task, ${headless}`;
  if (named) return `${firstRow === "either" ? "If the first row is a header" : "For this file"}, ${named}`;
  if (headless) return `The first row looks like a task. If it is one, ${headless}`;
  return GENERAL_ADVICE;
}
