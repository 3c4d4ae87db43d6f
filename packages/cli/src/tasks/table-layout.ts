// What the first rows of a table say about its delimiter and its header.
import { MAX_RECORD_LENGTH } from "@seedpath/audit/internal";
import type { Options } from "csv-parse";
import { parse } from "csv-parse/sync";
import type { FirstRow } from "./advice.js";
import { hasId } from "./fields.js";
import type { Reading, TaskFileOptions } from "./task.js";

export const DELIMITERS: readonly string[] = [",", ";", "\t", "|"];

/** Characters at the start of a file from which its format and layout are told. */
export const SAMPLE_LENGTH = 65_536;
const SAMPLE_ROWS = 100;

export const dialect = (delimiter: string, { quotes }: TaskFileOptions): Options => ({
  delimiter,
  quote: quotes === false ? false : '"',
  record_delimiter: ["\r\n", "\n", "\r"],
  // Prompts hold bare quotes, as in 5" nail. The reader catches the case in which that loses rows.
  relax_quotes: true,
  relax_column_count: true,
  max_record_size: MAX_RECORD_LENGTH,
});

/** The first rows that are not empty. */
export function firstRows(start: string, delimiter: string, options: TaskFileOptions, to = SAMPLE_ROWS): string[][] {
  const lenient = { to, skip_records_with_empty_values: true, skip_records_with_error: true };
  return parse(start, { ...dialect(delimiter, options), ...lenient });
}

export const namesId = (names: string[], options: TaskFileOptions): boolean =>
  hasId({ kind: "fields", names, values: names }, options);

/** The delimiter under which the text starts with a header that has the id's fields. */
export function headerDelimiter(start: string, options: TaskFileOptions): string | undefined {
  const order = options.format === "tsv" ? ["\t", ...DELIMITERS] : DELIMITERS;
  return order.find((delimiter) => namesId(firstRows(start, delimiter, options, 1)[0] ?? [], options));
}

export function delimiterOf(start: string, reading: Reading): string {
  const byHeader = reading.header === false ? undefined : headerDelimiter(start, reading);
  if (byHeader !== undefined) return byHeader;
  if (reading.header === false && reading.format === "tsv") return "\t";
  const readings = DELIMITERS.map((delimiter) => {
    const widths = firstRows(start, delimiter, reading).map(({ length }) => length);
    // The last row of a long file's sample may be cut short.
    const whole = start.length < SAMPLE_LENGTH ? widths : widths.slice(0, -1);
    return { delimiter, width: widths[0] ?? 0, isEven: whole.every((width) => width === widths[0]) };
  }).toSorted((a, b) => b.width - a.width);
  const even = readings.filter(({ width, isEven }) => isEven && width > 1).map(({ delimiter }) => delimiter);
  // Text seldom holds a tab.
  if (even.includes("\t")) return "\t";
  if (even.length > 1 && reading.header === false) {
    const [chosen, other] = even.map((delimiter) => JSON.stringify(delimiter));
    reading.warn(
      "delimiter",
      `The rows are split at ${chosen}, but ${other} fits too. Add a header row to make the delimiter clear.`,
    );
  }
  if (even[0] !== undefined) return even[0];
  // One column whose first cell happens to hold a semicolon must not be split there.
  return reading.header === false ? "," : (readings[0]?.delimiter as string);
}

/**
 * Guesses whether the first row is a header. A column's name looks different from the cells below it, while a task's
 * cell looks like them.
 */
export function kindOfFirstRow([first = [], ...others]: string[][]): FirstRow {
  if (namesId(first, {})) return "header";
  const columns = first.map((top, column) => ({ top, below: others.map((row) => row[column] ?? "") }));
  const pattern = (cell: string): string => cell.replace(/\d+/g, "0").trim();
  const isLikeTask = columns.some(
    ({ top, below }) =>
      /\s\S+\s\S*[?.!]$/.test(top) || (top.trim() !== "" && below.map(pattern).includes(pattern(top))),
  );
  if (isLikeTask) return "task";
  const standsOut = columns.some(({ top, below }) =>
    [/\d/, /\S\s+\S/].some((mark) => !mark.test(top) && below.length > 1 && below.every((cell) => mark.test(cell))),
  );
  return standsOut ? "header" : "either";
}
