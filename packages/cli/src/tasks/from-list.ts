// Any text can be read as one id on each line, so this reader has to notice when a file is something else.
import { errorAtLine, InputError, LINE_END, lineBatches, quoted, type TextChunks } from "@seedpath/audit/internal";
import { namedPaths } from "./fields.js";
import { DELIMITERS, headerDelimiter } from "./table-layout.js";
import type { Reading, Task, Tasks } from "./task.js";

const SAMPLE_LINES = 20;

/** Every other format, and prose too, has spaces or some of this punctuation. An id seldom does. */
const NOT_PLAIN = /\S\s+\S|[{}<>"\p{Cc}]|:$|^[#-]+$/u;

/** Why a line is unlikely to be an id, if it is. */
function doubtAbout(text: string, isFirst: boolean, sample: string[]): string | undefined {
  if (headerDelimiter(text, {}) !== undefined) return "a header. Remove the title above it";
  if (/^(\{|\[[{"]|\[$)/.test(text)) return "JSON. Remove the title above it";
  if (isFirst && /^((task|instance)[ _-]?)?ids?:?$|^tasks:?$/i.test(text)) return "a heading. Remove it";
  if (/^#\s/.test(text)) return "a comment. Remove it";
  if (/^".*"$/.test(text)) return "an id in quotes. Remove them, or add a header line: id";
  const isCommon = (delimiter: string): boolean =>
    sample.filter((other) => other.includes(delimiter)).length > sample.length / 2;
  if (DELIMITERS.some((delimiter) => text.includes(delimiter) && isCommon(delimiter))) {
    return "a row of a table. For a table, pass --format csv";
  }
  const hasSpace = (line: string): boolean => /\S\s+\S/.test(line);
  if (isFirst && sample.length > 2 && hasSpace(text) && !sample.slice(1).some(hasSpace)) return "a title. Remove it";
  return undefined;
}

/** A line that does not look like an id is an error, or only a warning if the user has said that the file is a list. */
function checkLooksLikeList(start: string, { format, warn }: Reading): void {
  const lines = start.split(LINE_END).map((text, index) => ({ line: index + 1, text }));
  const sample = lines.filter(({ text }) => text.trim() !== "").slice(0, SAMPLE_LINES);
  const texts = sample.map(({ text }) => text);
  for (const [index, { line, text }] of sample.entries()) {
    const doubt = doubtAbout(text, index === 0, texts);
    if (doubt === undefined) continue;
    if (format !== "lines") {
      throw errorAtLine(line, `${quoted(text)} looks like ${doubt}. If every line is an id, pass --format lines.`);
    }
    warn("list", `Line ${line} is planned as a task, but ${quoted(text)} looks like ${doubt.split(". ")[0]}.`);
  }
}

async function* lineByLine(text: TextChunks, { format, warn }: Reading): AsyncIterable<Task[]> {
  for await (const lines of lineBatches(text)) {
    const odd = format === "lines" ? undefined : lines.find((line) => NOT_PLAIN.test(line.text));
    if (odd) {
      const fix = "If every line is an id, pass --format lines. Otherwise name the file's format with --format.";
      warn(
        "list",
        `The file is read as a plain list of ids, so ${quoted(odd.text)} on line ${odd.line} is an id. ${fix}`,
      );
    }
    yield lines.map(({ line, text: value }) => ({ at: line, value }));
  }
}

export function tasksFromList(text: TextChunks, start: string, reading: Reading): Tasks {
  if (namedPaths(reading) !== undefined) {
    throw new InputError(
      `a list of ids has no fields, so ${reading.idFrom ? "--id-from" : "--id-field"} does not apply.`,
    );
  }
  checkLooksLikeList(start, reading);
  return { unit: "line", isUnquoted: true, batches: lineByLine(text, reading) };
}
