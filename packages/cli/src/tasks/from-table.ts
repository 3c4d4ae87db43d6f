import { pipeline } from "node:stream";
import { errorAtLine, InputError, LINE_END, quoted, type TextChunks } from "@seedpath/audit/internal";
import { CsvError, parse } from "csv-parse";
import { NoUsableId } from "./advice.js";
import { columnNumbers, fieldsAt, isNeeded, missingField, namedPaths } from "./fields.js";
import { delimiterOf, dialect, firstRows, kindOfFirstRow, namesId } from "./table-layout.js";
import type { Fields, Reading, Task, Tasks } from "./task.js";

interface Row {
  line: number;
  cells: string[];
}

/** A quote that opens a cell and is not closed within it swallows the tasks below. Gives the count of line breaks. */
function checkLineBreaks({ line, cells }: Row, raw: string, delimiter: string, { warn }: Reading): number {
  const broken = cells.filter((cell) => LINE_END.test(cell));
  if (broken.length === 0) return 0;
  const noQuotes = "If quotes are plain text in this file, pass --no-quotes";
  const source = raw.replaceAll("\r", "");
  if (broken.some((cell) => !source.includes(`"${cell.replaceAll("\r", "").replaceAll('"', '""')}"`))) {
    const fix = "Quote the whole cell and double the quotes in it.";
    throw errorAtLine(line, `a cell opens with a quote that is not closed. ${fix} ${noQuotes}`);
  }
  const breaks = broken.reduce((count, cell) => count + cell.split(LINE_END).length - 1, 0);
  // In prose a space follows a comma, and in a table it seldom does.
  const widthOf = (text: string): number => text.split(new RegExp(`[${delimiter}](?! )`)).length;
  const lines = raw.split(LINE_END).filter((text) => text.trim() !== "");
  if (lines.length > 1 && lines.every((text) => widthOf(text) === cells.length)) {
    const doubt = "are read as one row, because a cell opens with a quote, but each could be a row of its own";
    warn("quotes", `Lines ${line} to ${line + breaks} ${doubt}. ${noQuotes}`);
  }
  return breaks;
}

async function* nonEmptyRows(text: TextChunks, delimiter: string, reading: Reading): AsyncIterable<Row> {
  // A failure of the source reaches the loop below, through the parser.
  const records: AsyncIterable<{ record: string[]; raw: string }> = pipeline(
    text,
    parse({ ...dialect(delimiter, reading), raw: true }),
    () => {},
  );
  let line = 1;
  try {
    for await (const { record, raw } of records) {
      const row = { line, cells: record };
      line += 1 + checkLineBreaks(row, raw, delimiter, reading);
      if (record.some((cell) => cell.trim() !== "")) yield row;
    }
  } catch (error) {
    throw error instanceof CsvError ? new InputError(error.message) : error;
  }
}

/**
 * A row with the wrong number of cells may have its id in another column. It may also be a note or half of a row, and
 * not a task at all.
 */
function checkWidth({ line, cells }: Row, names: string[], reading: Reading): void {
  const tooWide = cells.slice(names.length).some((cell) => cell.trim() !== "");
  if (!tooWide && cells.length >= names.length) return;
  const problem = `the ${reading.header === false ? "first row" : "header"} has ${names.length} cells and this row has ${cells.length}.`;
  if (tooWide) throw errorAtLine(line, `${problem} Quote cells that hold the delimiter.`);
  const idColumn = names.findIndex((name) => isNeeded(name, reading));
  if (idColumn > 0 || cells.length === 1 || (reading.idFrom?.length ?? 0) > 1) {
    throw errorAtLine(line, `${problem} Complete the row, or remove it if it is a note.`);
  }
  const doubt = "If a line break in a cell without quotes has split a row, its second half is planned as a task.";
  reading.warn("short row", `On line ${line}, ${problem} ${doubt} Quote that cell, or complete the row.`);
}

function missingColumn({ line, cells: names }: Row, sample: string[][], reading: Reading): InputError {
  const task: Fields = { kind: "fields", names, values: names.map((_name, column) => sample[1]?.[column] ?? "") };
  const missing = namedPaths(reading)?.find((path) => fieldsAt(task, path).length === 0);
  const problem = `line ${line}: ${missingField(task, missing).message}`;
  const standsAlone = names.length > 1 && names.filter((name) => name.trim() !== "").length === 1;
  if (!standsAlone && !sample.some((row) => namesId(row, reading))) {
    return new NoUsableId(problem, task, kindOfFirstRow(sample));
  }
  return new InputError(`${problem} If this line is a title above the header, remove it.`);
}

/**
 * Returns the names of the columns. It warns when in doubt, because mistaking a header for a task adds a task, and the
 * opposite mistake loses one.
 */
function namesFrom(first: Row, sample: string[][], reading: Reading): string[] {
  const { line, cells } = first;
  if (reading.idFrom && cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(" "))) {
    reading.warn(
      "spaces",
      `On line ${line} a space follows each delimiter. --id-from takes such spaces as part of the text.`,
    );
  }
  if (reading.header === false) {
    if (kindOfFirstRow(sample) === "header") {
      reading.warn("header", `Line ${line} looks like a header, but --no-header plans it as a task.`);
    }
    return columnNumbers(cells);
  }
  if (!namesId(cells, reading)) throw missingColumn(first, sample, reading);
  if (kindOfFirstRow(sample) === "task") {
    const doubt = `Line ${line} is taken as the header, but ${quoted(cells.join(", "))} looks like a task`;
    reading.warn("header", `${doubt}. If it is one, pass --no-header and name the columns by number.`);
  }
  return cells;
}

async function* rowByRow(text: TextChunks, start: string, reading: Reading): AsyncIterable<Task[]> {
  const delimiter = delimiterOf(start, reading);
  let names: string[] | undefined;
  for await (const row of nonEmptyRows(text, delimiter, reading)) {
    if (names === undefined) {
      names = namesFrom(row, firstRows(start, delimiter, reading), reading);
      if (reading.header !== false) continue;
    }
    checkWidth(row, names, reading);
    if (reading.header !== false && names.every((name, column) => name.trim() === row.cells[column]?.trim())) {
      throw errorAtLine(row.line, "the header appears again. Remove it.");
    }
    const values = names.map((_name, column) => row.cells[column] ?? "");
    yield [{ at: row.line, value: { kind: "fields", names, values } }];
  }
}

export const tasksFromTable = (text: TextChunks, start: string, reading: Reading): Tasks => ({
  unit: "line",
  isUnquoted: true,
  batches: rowByRow(text, start, reading),
});
