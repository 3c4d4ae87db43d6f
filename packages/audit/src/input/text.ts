import { fileURLToPath } from "node:url";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { bytesOf, isPath, type Source } from "./bytes.js";
import { errorAtLine, InputError, within } from "./errors.js";
import { MAX_RECORD_LENGTH } from "./limits.js";

export type { Source };

export type TextChunks = AsyncIterable<string>;

export interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
  /** True for a last line that has no line end. */
  isUnfinished?: true;
}

export const LINE_END = /\r\n|\n|\r/;

const SAVE_AS_UTF8 = 'Save it as UTF-8 (in Excel: "CSV UTF-8").';

export function nameOf(source: Source): string {
  if (isPath(source)) return typeof source === "string" ? source : fileURLToPath(source);
  return Reflect.get(source, "fd") === 0 ? "standard input" : "the input";
}

export function checkSource(source: Source): void {
  const hasPieces = [Symbol.iterator, Symbol.asyncIterator].some((key) => key in Object(source));
  // A manifest's text would otherwise be taken for a very long file name.
  const isText = typeof source === "string" && /^\s*{.*\n/.test(source);
  if (source instanceof URL || (hasPieces && !isText && !ArrayBuffer.isView(source))) return;
  const expected = "Pass a path, a stream, or the content in a list, such as [text].";
  throw new SeedingError("invalid-options", `The file to read is ${describe(source)}. ${expected}`);
}

/**
 * Explains why the bytes are not UTF-8 text. It advises saving the file again only if the file is text in some other
 * encoding.
 */
function notText(bytes: Uint8Array): InputError {
  const sample = Buffer.from(bytes.subarray(0, 2 ** 16)).toString("latin1");
  if (/^(\xff\xfe|\xfe\xff|([^\0]\0){2}|(\0[^\0]){2})/.test(sample)) {
    return new InputError(`it is UTF-16, with NUL bytes between its letters. ${SAVE_AS_UTF8}`);
  }
  if (bytes.includes(0) || /[^\t\n\f\r -\xff]/.test(sample)) {
    return new InputError("it holds NUL bytes or other binary data, so it is not a format that we read.");
  }
  return new InputError(`it is not UTF-8. ${SAVE_AS_UTF8}`);
}

export async function* textOf(source: Source): TextChunks {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  function decode(bytes: Uint8Array, stream: boolean): string {
    if (bytes.includes(0)) throw notText(bytes);
    try {
      return decoder.decode(bytes, { stream });
    } catch (error) {
      throw (error as NodeJS.ErrnoException).code === "ERR_ENCODING_INVALID_ENCODED_DATA" ? notText(bytes) : error;
    }
  }
  for await (const bytes of bytesOf(source)) yield decode(bytes, true);
  yield decode(new Uint8Array(), false);
}

/** Puts the file's name on what went wrong with it. Other errors stay as they are. */
export function blameFile(source: Source, error: unknown): unknown {
  const { syscall, message } = Object(error) as NodeJS.ErrnoException;
  if (error instanceof SeedingError) return within(nameOf(source), error);
  return syscall ? new InputError(`${nameOf(source)}: ${message}`) : error;
}

/** Hands `read` the text of a file, and puts the file's name on what goes wrong. */
export async function readText<T>(source: Source, read: (text: TextChunks) => Promise<T>): Promise<T> {
  try {
    return await read(textOf(source));
  } catch (error) {
    throw blameFile(source, error);
  }
}

/**
 * Reads at least the first `length` characters, and returns them together with a stream that starts again from the
 * beginning.
 */
export async function peek(text: TextChunks, length: number): Promise<[start: string, whole: TextChunks]> {
  const chunks = text[Symbol.asyncIterator]();
  let start = "";
  while (start.length < length) {
    const next = await chunks.next();
    if (next.done) break;
    start += next.value;
  }
  async function* whole(): TextChunks {
    yield start;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  return [start, whole()];
}

/**
 * The lines that are not blank, a batch for each chunk, because awaiting each line would cost more than reading it.
 * `node:readline` has no length limit, and also splits at U+2028 inside JSON strings.
 */
export async function* lineBatches(text: TextChunks): AsyncIterable<Line[]> {
  let line = 1;
  let unfinished = "";
  let afterCarriageReturn = false;
  for await (const chunk of text) {
    const rest = chunk.slice(afterCarriageReturn && chunk[0] === "\n" ? 1 : 0);
    const pieces = rest.split(rest.includes("\r") ? LINE_END : "\n");
    afterCarriageReturn = chunk.endsWith("\r");
    pieces[0] = unfinished + pieces[0];
    const tooLong = pieces.findIndex((piece) => piece.length > MAX_RECORD_LENGTH);
    if (tooLong >= 0) {
      throw errorAtLine(line + tooLong, `it is longer than the limit of ${MAX_RECORD_LENGTH} characters.`);
    }
    unfinished = pieces.pop() as string;
    yield pieces.map((piece) => ({ line: line++, text: piece })).filter(({ text }) => text.trim() !== "");
  }
  if (unfinished.trim() !== "") yield [{ line, text: unfinished, isUnfinished: true }];
}
