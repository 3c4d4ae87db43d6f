import { errorAtLine, LINE_END, nonBlankLines, quoted, type TextChunks } from "@seedpath/audit/internal";
import { DELIMITERS, headerDelimiter } from "./from-table.js";
import { checkUnpadded, type FoundId } from "./id-field.js";

const SAMPLE_LINES = 20;

/** Why a line is unlikely to be an id, if it is. */
function doubtAbout(text: string, isFirst: boolean, sample: string[]): string | undefined {
  if (headerDelimiter(text, undefined) !== undefined) return "a header. Remove the title above it";
  if (/^(\{|\[[{"]|\[$)/.test(text)) return "JSON. Remove the title above it";
  if (isFirst && /^((task|instance)[ _-]?)?ids?:?$|^tasks:?$/i.test(text)) return "a heading. Remove it";
  if (/^#\s/.test(text)) return "a comment. Remove it";
  if (/^".*"$/.test(text)) return "an id in quotes. Remove them, or add a header line: id";
  const isCommon = (delimiter: string): boolean =>
    sample.filter((other) => other.includes(delimiter)).length > sample.length / 2;
  if (DELIMITERS.some((delimiter) => text.includes(delimiter) && isCommon(delimiter))) {
    return "a row of a table. Name its id column with --id-field";
  }
  const hasSpace = (line: string): boolean => /\S\s+\S/.test(line);
  if (isFirst && sample.length > 2 && hasSpace(text) && !sample.slice(1).some(hasSpace)) return "a title. Remove it";
  return undefined;
}

/** Any text reads as a list of ids, so a list that nobody declared must not look like something else. */
export function checkLooksLikeList(start: string): void {
  const lines = start.split(LINE_END).map((text, index) => ({ line: index + 1, text }));
  const sample = lines.filter(({ text }) => text.trim() !== "").slice(0, SAMPLE_LINES);
  const texts = sample.map(({ text }) => text);
  for (const [index, { line, text }] of sample.entries()) {
    const doubt = doubtAbout(text, index === 0, texts);
    if (doubt)
      throw errorAtLine(line, `${quoted(text)} looks like ${doubt}. If every line is an id, pass --format lines.`);
  }
}

export async function* idsFromList(text: TextChunks): AsyncIterable<FoundId> {
  for await (const { line, text: id } of nonBlankLines(text)) yield checkUnpadded({ line, id });
}
