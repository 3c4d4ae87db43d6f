import { extname } from "node:path";
import {
  errorAtLine,
  InputError,
  MAX_NAME_LENGTH,
  peek,
  quoted,
  readText,
  type TextChunks,
} from "@seedpath/audit/internal";
import { sourceOf } from "../files/source.js";
import { MAX_TASKS } from "../limits.js";
import { idsFromJsonArray, idsFromJsonLines } from "./from-json.js";
import { checkLooksLikeList, idsFromList } from "./from-list.js";
import { headerDelimiter, idsFromTable, widestDelimiter } from "./from-table.js";
import type { FoundId } from "./id-field.js";

export const TASK_FORMATS = ["jsonl", "json", "csv", "tsv", "lines"] as const;
type TaskFormat = (typeof TASK_FORMATS)[number];

export interface TaskFileOptions {
  format?: TaskFormat | undefined;
  idField?: string | undefined;
}

const FORMAT_BY_EXTENSION: Record<string, TaskFormat> = {
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".json": "json",
  ".csv": "csv",
  ".tsv": "tsv",
};

const SAMPLE_LENGTH = 65_536;

function formatByContent(start: string, idField: string | undefined): TaskFormat {
  if (/^\s*[[{]/.test(start)) return "json";
  if (idField !== undefined || headerDelimiter(start, idField) !== undefined) return "csv";
  checkLooksLikeList(start);
  return "lines";
}

function idsIn(text: TextChunks, start: string, { format, idField }: TaskFileOptions): AsyncIterable<FoundId> {
  switch (format ?? formatByContent(start, idField)) {
    case "json":
    case "jsonl":
      // People give either extension to either shape.
      return /^\s*\[/.test(start) ? idsFromJsonArray(text, idField) : idsFromJsonLines(text, idField);
    case "csv":
    case "tsv":
      return idsFromTable(
        text,
        headerDelimiter(start, idField, format === "tsv" ? "\t" : ",") ?? widestDelimiter(start),
        idField,
      );
    case "lines":
      if (idField !== undefined) throw new InputError("a list of ids has no fields, so --id-field does not apply.");
      return idsFromList(text);
  }
}

function problemWith(id: string, lineById: Map<string, number>): string | undefined {
  if (id.trim() === "") return "the id is empty.";
  if (id.length > MAX_NAME_LENGTH) return `the id has ${id.length} characters; the limit is ${MAX_NAME_LENGTH}.`;
  if (!id.isWellFormed()) return `the id ${quoted(id)} holds a lone surrogate, which has no UTF-8 form.`;
  if (lineById.has(id))
    return `duplicate id ${quoted(id)}, first seen on line ${lineById.get(id)}. Both would get the same seeds.`;
  if (lineById.size >= MAX_TASKS) return `there are more tasks than the limit of ${MAX_TASKS}.`;
  return undefined;
}

/** The ids of a task file in its own order, as text, each checked and all distinct. */
export function readTaskIds(
  path: string,
  { format, idField }: TaskFileOptions,
  onCount: (count: number) => void,
): Promise<string[]> {
  return readText(sourceOf(path), async (chunks) => {
    const [start, text] = await peek(chunks, SAMPLE_LENGTH);
    const lineById = new Map<string, number>();
    const declared = format ?? FORMAT_BY_EXTENSION[extname(path).toLowerCase()];
    for await (const { line, id } of idsIn(text, start, { format: declared, idField })) {
      const problem = problemWith(id, lineById);
      if (problem) throw errorAtLine(line, problem);
      // A copy, because a slice would keep its whole line, prompt and all, in memory.
      lineById.set(Buffer.from(id).toString(), line);
      onCount(lineById.size);
    }
    if (lineById.size === 0) throw new InputError("there are no tasks in it.");
    return [...lineById.keys()];
  });
}
