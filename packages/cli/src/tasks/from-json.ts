import { errorAtLine, type Line, lineBatches, nonFiniteToNull, type TextChunks } from "@seedpath/audit/internal";
import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_DEPTH, MAX_JSON_LENGTH } from "../limits.js";
import { tasksAt, tasksOfDocument } from "./documents.js";
import { type Fields, type List, NULL, type Reading, type Task, type Tasks, type Value } from "./task.js";
import { wholeText } from "./whole-text.js";

const ADVICE =
  "JSON tasks must be one whole object on each line, or one document. For a plain list of ids, pass --format lines.";

/**
 * Unlike `JSON.parse`, this keeps each number's spelling and sees a field that is named twice. The arrays within the
 * value hold most of a file and seldom its ids, so their items are kept only when `deeply` is set.
 */
function parse({ line: firstLine, text }: Line, deeply = false): Task {
  const json = nonFiniteToNull(text);
  const roots: Task[] = [];
  const parents: (Task[] | Fields)[] = [roots];
  let depth = 0;
  let skipped: { depth: number; offset: number; line: number } | undefined;

  function add(value: Value, line: number): void {
    const parent = parents.at(-1) as Task[] | Fields;
    if (Array.isArray(parent)) parent.push({ at: firstLine + line, value });
    else parent.values.push(value);
  }
  function begin(isArray: boolean, offset: number, line: number): void {
    if (++depth > MAX_DEPTH) {
      throw errorAtLine(firstLine + line, `the JSON is nested deeper than the limit of ${MAX_DEPTH}.`);
    }
    if (isArray && depth > 1 && !deeply) skipped ??= { depth, offset, line };
    if (skipped) return;
    const children: Task[] | Fields = isArray ? [] : { kind: "fields", names: [], values: [] };
    add(Array.isArray(children) ? { kind: "list", items: () => children } : children, line);
    parents.push(children);
  }
  function end(offset: number): void {
    if (!skipped) parents.pop();
    else if (skipped.depth === depth) {
      const { line } = skipped;
      add(unreadList({ line: firstLine + line, text: json.slice(skipped.offset, offset + 1) }), line);
      skipped = undefined;
    }
    depth--;
  }
  visit(
    json,
    {
      onObjectBegin: (offset, _length, line) => begin(false, offset, line),
      onArrayBegin: (offset, _length, line) => begin(true, offset, line),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: (name) => skipped || (parents.at(-1) as Fields).names.push(name),
      onLiteralValue(data: string | number | boolean | null, offset, length, line) {
        if (skipped) return;
        if (typeof data === "string" || data === null) return add(data ?? NULL, line);
        const spelling = json.slice(offset, offset + length);
        add({ kind: "scalar", text: spelling, isId: /^(0|-?[1-9][0-9]*)$/.test(spelling), data }, line);
      },
      onError(code, _offset, _length, line, column) {
        const cause = `${printParseErrorCode(code)} at column ${column + 1}`;
        throw errorAtLine(firstLine + line, `this is not JSON (${cause}). ${ADVICE}`);
      },
    },
    { disallowComments: true },
  );
  return roots[0] as Task;
}

function unreadList(source: Line): Value {
  return { kind: "list", items: (deeply) => (parse(source, deeply).value as List).items() };
}

function* tasksOfLines(lines: Line[], { records }: Reading): Iterable<Task> {
  for (const line of lines) {
    if (records === undefined) yield parse(line);
    else yield* tasksAt(parse(line), records);
  }
}

async function* lineByLine(text: TextChunks, reading: Reading): AsyncIterable<Iterable<Task>> {
  // If the file has only one line, that line may be a whole document. So the first line is held back until a second
  // arrives.
  let waiting: Line[] = [];
  let count = 0;
  for await (const batch of lineBatches(text)) {
    waiting = waiting.concat(batch);
    count += batch.length;
    if (count > 1) yield tasksOfLines(waiting.splice(0), reading);
  }
  const line = reading.format === "jsonl" ? "declared" : "possible";
  if (waiting[0]) yield tasksOfDocument(parse(waiting[0]), reading, line);
}

/**
 * People use .json and .jsonl for either layout, so the text decides. It is one document if it starts with an array, or
 * with an object that continues past its first line.
 */
function isOneDocument(start: string): boolean {
  const firstLine = /^\s*(\{[^\r\n]*)[\r\n]/.exec(start)?.[1];
  if (firstLine === undefined) return /^\s*\[/.test(start);
  try {
    JSON.parse(nonFiniteToNull(firstLine));
    return false;
  } catch {
    return true;
  }
}

export async function tasksFromJson(text: TextChunks, start: string, reading: Reading): Promise<Tasks> {
  if (!isOneDocument(start)) return { unit: "line", batches: lineByLine(text, reading) };
  const document = parse({ line: 1, text: await wholeText(text, "the JSON", MAX_JSON_LENGTH) });
  return { unit: "line", batches: [tasksOfDocument(document, reading)] };
}
