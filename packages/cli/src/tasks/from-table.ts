import { pipeline } from "node:stream";
import { errorAtLine, InputError, LINE_END, MAX_RECORD_LENGTH, type TextChunks } from "@seedpath/audit/internal";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { checkUnpadded, chooseIdField, type FoundId, idCandidates } from "./id-field.js";

export const DELIMITERS: readonly string[] = [",", ";", "\t", "|"];

const DIALECT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  // Prompts hold bare quotes, as in 5" nail. `checkLineBreaks` catches the case in which that loses rows.
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_RECORD_LENGTH,
};

interface Row {
  line: number;
  cells: string[];
}

/** The cells of the first row that has any. */
function firstRow(start: string, delimiter: string): string[] {
  const rows = parseAll(start, {
    ...DIALECT,
    delimiter,
    to: 1,
    skip_records_with_empty_values: true,
    skip_records_with_error: true,
  });
  return rows[0] ?? [];
}

/** The delimiter under which the text starts with a header that has an id field. */
export function headerDelimiter(start: string, idField: string | undefined, preferred = ","): string | undefined {
  return [preferred, ...DELIMITERS].find((delimiter) => idCandidates(firstRow(start, delimiter), idField).length > 0);
}

/** Without an id field, this is the reading whose fields are worth listing in the error. */
export function widestDelimiter(start: string): string {
  return DELIMITERS.toSorted((a, b) => firstRow(start, b).length - firstRow(start, a).length)[0] as string;
}

/** A quote that opens a cell and is never closed properly would swallow the tasks below it. */
function checkLineBreaks({ line, cells }: Row, raw: string): number {
  const broken = cells.filter((cell) => LINE_END.test(cell));
  if (
    broken.some((cell) => !raw.replaceAll("\r", "").includes(`"${cell.replaceAll("\r", "").replaceAll('"', '""')}"`))
  ) {
    throw errorAtLine(
      line,
      "a cell opens with a quote that is not closed. Quote the whole cell and double the quotes in it.",
    );
  }
  return broken.reduce((count, cell) => count + cell.split(LINE_END).length - 1, 0);
}

async function* nonEmptyRows(text: TextChunks, delimiter: string): AsyncIterable<Row> {
  // A failure of the source reaches the loop below, through the parser.
  const records: AsyncIterable<{ record: string[]; raw: string }> = pipeline(
    text,
    parse({ ...DIALECT, delimiter, raw: true }),
    () => {},
  );
  let line = 1;
  try {
    for await (const { record, raw } of records) {
      const row = { line, cells: record };
      line += 1 + checkLineBreaks(row, raw);
      if (record.some((cell) => cell.trim() !== "")) yield row;
    }
  } catch (error) {
    throw error instanceof CsvError ? new InputError(error.message) : error;
  }
}

/** A row of another width may have its id in another column, or be a note and no task at all. */
function checkWidth({ line, cells }: Row, header: string[], idColumn: number): void {
  const tooWide = cells.slice(header.length).some((cell) => cell.trim() !== "");
  const tooNarrow = cells.length < header.length && (idColumn > 0 || cells.length === 1);
  if (!tooWide && !tooNarrow) return;
  const mend = tooWide ? "Quote cells that hold the delimiter." : "Complete the row, or remove it if it is a note.";
  throw errorAtLine(line, `the header has ${header.length} cells and this row has ${cells.length}. ${mend}`);
}

export async function* idsFromTable(
  text: TextChunks,
  delimiter: string,
  idField: string | undefined,
): AsyncIterable<FoundId> {
  let header: string[] | undefined;
  let idColumn = 0;
  for await (const row of nonEmptyRows(text, delimiter)) {
    if (header === undefined) {
      header = row.cells;
      const advice =
        " If this line is a title above the header, remove it. For ids without a header, pass --format lines.";
      idColumn = chooseIdField(header, idField, row.line, advice);
      continue;
    }
    checkWidth(row, header, idColumn);
    if (header.every((name, column) => name.trim() === row.cells[column]?.trim())) {
      throw errorAtLine(row.line, "the header appears again. Remove it.");
    }
    yield checkUnpadded({ line: row.line, id: row.cells[idColumn] as string });
  }
}
