import Table from "cli-table3";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { colour } from "./terminal.js";

/** The widest seed has 16 digits. A word of up to that length is never split. */
const WHOLE_WORD = 16;

const widest = (texts: string[]): number => Math.max(1, ...texts.map((text) => stringWidth(text)));

/** Takes room from the widest column until the table fits: first by wrapping between words, then within long ones. */
function fittingWidths(columns: string[][], room: number): number[] {
  const sizes = columns.map((cells) => ({
    width: Math.min(widest(cells.flatMap((cell) => cell.split("\n"))), room),
    words: cells.flatMap((cell) => cell.split(/\s/)),
  }));
  let excess = sizes.reduce((sum, { width }) => sum + width, -room);
  for (const longest of [Number.POSITIVE_INFINITY, WHOLE_WORD]) {
    const least = sizes.map(({ words }) => widest(words.filter((word) => stringWidth(word) <= longest)));
    for (; excess > 0; excess--) {
      const [size] = sizes
        .filter(({ width }, column) => width > (least[column] ?? 0))
        .sort((a, b) => b.width - a.width);
      if (size === undefined) break;
      size.width--;
    }
  }
  return sizes.map(({ width }) => width);
}

/**
 * A table as wide as the terminal at most, in which long cells wrap. Cells may hold colours, so users' text must go
 * through `printable` first.
 */
export function formatTable(head: string[], rows: (string | number)[][]): string {
  const cells = [head.map(colour.bold), ...rows.map((row) => row.map(String))];
  const columns = head.map((_name, column) => cells.map((row) => row[column] ?? ""));
  // Each column has a line and two spaces beside its text.
  const widths = fittingWidths(columns, Math.max((process.stdout.columns || 80) - 3 * head.length - 1, WHOLE_WORD));
  const wrap = (cell: string, column: number): string =>
    stringWidth(cell) > (widths[column] as number) ? wrapAnsi(cell, widths[column] as number, { hard: true }) : cell;
  const [wrappedHead, ...wrappedRows] = cells.map((row) => row.map(wrap));
  const table = new Table({ head: wrappedHead, style: { head: [], border: [], compact: true } });
  table.push(...wrappedRows);
  return table.toString();
}
