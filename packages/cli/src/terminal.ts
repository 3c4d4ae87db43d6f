import { printable } from "@seedpath/audit/internal";
import picocolors from "picocolors";
import { write } from "./streams.js";

function coloursFor(stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> {
  return picocolors.createColors(stream.isTTY === true && stream.hasColors());
}

/** Colours for standard output. They do nothing in a pipe or under NO_COLOR. */
export const colour: ReturnType<typeof coloursFor> = coloursFor(process.stdout);
const errorColour = coloursFor(process.stderr);

/** For JSON, whose data this leaves unchanged: the escapes that `printable` writes are JSON's own. */
export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

export function print(text: string): void {
  write(process.stdout, `${text}\n`);
}

export const formatJson = (value: unknown): string => printableLines(JSON.stringify(value, null, 2));

export const printJsonText = (text: string): void => print(printableLines(text));

export const printJson = (value: unknown): void => print(formatJson(value));

let showingProgress = false;

export function clearProgress(): void {
  if (showingProgress) write(process.stderr, "\r\x1b[K");
  showingProgress = false;
}

/** Gives a function to call as work goes on. It shows one changing line, on a terminal only, once work takes a while. */
export function startProgress(): (describe: () => string) => void {
  let due = performance.now() + 300;
  return (describe) => {
    if (!process.stderr.isTTY || performance.now() < due) return;
    due = performance.now() + 100;
    showingProgress = true;
    write(process.stderr, `\r${printable(describe())}\x1b[K`);
  };
}

function printMessage(label: string, text: string): void {
  clearProgress();
  write(process.stderr, `${label}${printable(text)}\n`);
}

export const printNote = (text: string): void => printMessage("", text);
export const printWarning = (text: string): void => printMessage(errorColour.yellow("warning: "), text);
export const printError = (text: string): void => printMessage(errorColour.red("error: "), text);
