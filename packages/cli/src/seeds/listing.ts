import { describePlace, type PlaceOrRow, printable } from "@seedpath/audit/internal";
import { flush, writeAll } from "../streams.js";
import { formatTable } from "../table.js";
import { clearProgress, print } from "../terminal.js";

export const TERMINAL_ROWS = 40;

/** Something that was found about one seed or row. */
export interface Finding {
  label: string;
  place: PlaceOrRow;
  detail: string;
}

export function placeCells({ task_id, rep_index, path }: PlaceOrRow): string[] {
  return [printable(task_id), String(rep_index ?? (path === null ? "none" : "constant")), printable(path ?? "")];
}

const asLine = ({ label, place, detail }: Finding): string => `${label}: ${describePlace(place)}: ${printable(detail)}`;

function printRest(total: number): void {
  if (total > TERMINAL_ROWS)
    print(`and ${total - TERMINAL_ROWS} more. Send the output to a file or a pipe to see all.`);
}

function firstOf<Item>(items: Iterable<Item>): Item[] {
  const first: Item[] = [];
  for (const item of items) if (first.push(item) === TERMINAL_ROWS) break;
  return first;
}

function printTable(labelHeading: string, first: Finding[], total: number): void {
  clearProgress();
  const rows = first.map(({ label, place, detail }) => [label, ...placeCells(place), printable(detail)]);
  if (total > 0) print(formatTable([labelHeading, "Task", "Repetition", "Path", "Seed"], rows));
  printRest(total);
}

/** For findings that come one by one. A pipe gets each as a line at once, and a terminal a table of the first ones. */
export function startListing(labelHeading: string): { add(finding: Finding): Promise<void>; end(): void } {
  const first: Finding[] = [];
  let total = 0;
  return {
    async add(finding) {
      if (!process.stdout.isTTY) print(asLine(finding));
      else if (++total <= TERMINAL_ROWS) first.push(finding);
      if (process.stdout.writableNeedDrain) await flush(process.stdout);
    },
    end: () => printTable(labelHeading, first, total),
  };
}

/** The same for findings that are all known in advance. Those that will not be shown are never built. */
export async function printListing(findings: Iterable<Finding>, total: number): Promise<void> {
  function* lines(): Iterable<string> {
    for (const finding of findings) yield `${asLine(finding)}\n`;
  }
  if (!process.stdout.isTTY) return writeAll(process.stdout, lines());
  printTable("", firstOf(findings), total);
}

/** For entries that are already text, each with its line ends. */
export async function printEntries(entries: Iterable<string>, total: number): Promise<void> {
  await writeAll(process.stdout, process.stdout.isTTY ? firstOf(entries) : entries);
  if (process.stdout.isTTY) printRest(total);
}
