import { createReadStream } from "node:fs";
import { fileURLToPath } from "node:url";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { errorAtLine, InputError, within } from "./errors.js";
import { MAX_RECORD_LENGTH } from "./limits.js";

/** A file's path or URL, or its content in pieces: a stream, or a list such as `[buildManifest(tasks)]`. */
export type Source = string | URL | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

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

const isPath = (source: Source): source is string | URL => typeof source === "string" || source instanceof URL;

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

export async function* textOf(source: Source): TextChunks {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const piece of isPath(source) ? createReadStream(source) : source) {
    const bytes: Uint8Array = typeof piece === "string" ? Buffer.from(piece) : piece;
    if (bytes.includes(0)) throw new InputError(`it holds NUL bytes, so it is UTF-16 or not text. ${SAVE_AS_UTF8}`);
    yield decoder.decode(bytes, { stream: true });
  }
  yield decoder.decode();
}

/** Puts the file's name on what went wrong with it. Other errors stay as they are. */
export function blameFile(source: Source, error: unknown): unknown {
  const { code, syscall, message } = Object(error) as NodeJS.ErrnoException;
  if (error instanceof SeedingError) return within(nameOf(source), error);
  if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
    return new InputError(`${nameOf(source)}: it is not UTF-8. ${SAVE_AS_UTF8}`);
  }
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

/** The first `length` characters or a little more, and the whole text again. */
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

export async function* nonBlankLines(text: TextChunks): AsyncIterable<Line> {
  for await (const batch of lineBatches(text)) yield* batch;
}
