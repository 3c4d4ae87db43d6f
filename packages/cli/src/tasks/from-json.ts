import {
  errorAtLine,
  InputError,
  nonBlankLines,
  nonFiniteToNull,
  quoted,
  type TextChunks,
} from "@seedpath/audit/internal";
import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_ARRAY_LENGTH } from "../limits.js";
import { chooseIdField, type FoundId } from "./id-field.js";

/** A JSON value as far as an id needs it. A number keeps its spelling, which `JSON.parse` would round. */
type Value = { kind: "string" | "number" | "boolean"; text: string } | { kind: "null" | "nested value" };

interface Task {
  line: number;
  /** `undefined` for a task that is a bare value. */
  fields: string[] | undefined;
  values: Value[];
}

/** The parser recurses. No real task comes near this. */
const MAX_DEPTH = 1000;

/** The values at `taskDepth`: 0 for a line of JSON Lines, 1 for the items of an array. */
function parseTasks(source: string, firstLine: number, taskDepth: number, advice: string): Task[] {
  const json = nonFiniteToNull(source);
  const tasks: Task[] = [];
  let depth = 0;
  function meet(value: Value, line: number, isObject = false): void {
    if (depth === taskDepth)
      tasks.push({ line: firstLine + line, fields: isObject ? [] : undefined, values: isObject ? [] : [value] });
    else if (depth === taskDepth + 1) tasks.at(-1)?.values.push(value);
    if (value.kind === "nested value" && ++depth > MAX_DEPTH) {
      throw errorAtLine(firstLine + line, `the JSON is nested deeper than the limit of ${MAX_DEPTH}.`);
    }
  }
  visit(
    json,
    {
      onObjectBegin: (_offset, _length, line) => meet({ kind: "nested value" }, line, true),
      onArrayBegin: (_offset, _length, line) => meet({ kind: "nested value" }, line),
      onObjectEnd: () => depth--,
      onArrayEnd: () => depth--,
      onObjectProperty: (name) => depth === taskDepth + 1 && tasks.at(-1)?.fields?.push(name),
      onLiteralValue(value: string | number | boolean | null, offset, length, line) {
        const text = typeof value === "string" ? value : json.slice(offset, offset + length);
        meet(value === null ? { kind: "null" } : { kind: typeof value as "string" | "number" | "boolean", text }, line);
      },
      onError(code, _offset, _length, line, column) {
        throw errorAtLine(
          firstLine + line,
          `this is not JSON (${printParseErrorCode(code)} at column ${column + 1}). ${advice}`,
        );
      },
    },
    { disallowComments: true },
  );
  return tasks;
}

function idOf({ line, fields, values }: Task, idField: string | undefined): FoundId {
  const isBare = fields === undefined && idField === undefined;
  const value = values[isBare ? 0 : chooseIdField(fields ?? [], idField, line)] as Value;
  if (value.kind === "string") return { line, id: value.text };
  if (value.kind === "number" && /^(0|-?[1-9][0-9]*)$/.test(value.text)) return { line, id: value.text };
  const found = "text" in value ? quoted(value.text) : value.kind === "null" ? "null" : "an object or an array";
  throw errorAtLine(line, `the id is ${found}. It must be a string or an integer without a point or an exponent.`);
}

export async function* idsFromJsonLines(text: TextChunks, idField: string | undefined): AsyncIterable<FoundId> {
  const advice = "Tasks in JSON are one whole object a line, or one array.";
  for await (const { line, text: json } of nonBlankLines(text)) {
    for (const task of parseTasks(json, line, 0, advice)) yield idOf(task, idField);
  }
}

export async function* idsFromJsonArray(text: TextChunks, idField: string | undefined): AsyncIterable<FoundId> {
  let json = "";
  for await (const chunk of text) {
    json += chunk;
    if (json.length > MAX_ARRAY_LENGTH) {
      throw new InputError(
        `the JSON array is longer than the limit of ${MAX_ARRAY_LENGTH} characters. Use JSON Lines.`,
      );
    }
  }
  for (const task of parseTasks(json, 1, 1, "For one id a line, pass --format lines.")) yield idOf(task, idField);
}
