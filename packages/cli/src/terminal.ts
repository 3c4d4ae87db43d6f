import Table from "cli-table3";
import picocolors from "picocolors";

function coloursFor(stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}

/** Colours for standard output. They do nothing in a pipe or under NO_COLOR. */
export const colour: ReturnType<typeof coloursFor> = coloursFor(process.stdout);
const errorColour = coloursFor(process.stderr);

/** Escapes what a terminal would act on: control characters, line separators and changes of direction. */
export function printable(text: string): string {
  const active = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
  return text.replace(active, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** For JSON, whose data this leaves unchanged: the escapes that `printable` writes are JSON's own. */
export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

/** A user's id or path within a sentence. */
export function quoted(text: string): string {
  return printable(JSON.stringify(text.length > 200 ? `${text.slice(0, 200)}...` : text));
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Cells may hold colours, so users' text must go through `printable` first. */
export function formatTable(head: string[], rows: (string | number)[][]): string {
  const table = new Table({ head: head.map(colour.bold), style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(printableLines(JSON.stringify(value, null, 2)));
}

let showingProgress = false;

export function clearProgress(): void {
  if (showingProgress) process.stderr.write("\r\x1b[K");
  showingProgress = false;
}

/** Gives a function to call as work goes on. It shows one changing line, on a terminal only, once work takes a while. */
export function startProgress(): (describe: () => string) => void {
  let due = performance.now() + 300;
  return (describe) => {
    if (!process.stderr.isTTY || performance.now() < due) return;
    due = performance.now() + 100;
    showingProgress = true;
    process.stderr.write(`\r${printable(describe())}\x1b[K`);
  };
}

function printMessage(label: string, text: string): void {
  clearProgress();
  process.stderr.write(`${label}${printable(text)}\n`);
}

export const printNote = (text: string): void => printMessage("", text);
export const printWarning = (text: string): void => printMessage(errorColour.yellow("warning: "), text);
export const printError = (text: string): void => printMessage(errorColour.red("error: "), text);
