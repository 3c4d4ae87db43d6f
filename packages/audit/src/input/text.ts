import { createReadStream } from "node:fs";
import { SeedingError } from "@seedpath/core";
import { errorAtLine, InputError } from "../exit.js";
import { MAX_RECORD_LENGTH } from "../limits.js";

export type TextChunks = AsyncIterable<string>;

export interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
}

export const LINE_END = /\r\n|\n|\r/;

const SAVE_AS_UTF8 = 'Save it as UTF-8 (in Excel: "CSV UTF-8").';

async function* decode(bytes: AsyncIterable<Uint8Array>): TextChunks {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for await (const chunk of bytes) {
    if (chunk.includes(0)) throw new InputError(`it holds NUL bytes, so it is UTF-16 or not text. ${SAVE_AS_UTF8}`);
    yield decoder.decode(chunk, { stream: true });
  }
  yield decoder.decode();
}

/** Hands `read` the text of a file, or of standard input for `-`, and puts the file's name on what goes wrong. */
export async function readText<T>(path: string, read: (text: TextChunks) => Promise<T>): Promise<T> {
  const name = path === "-" ? "standard input" : path;
  const bytes = path === "-" ? process.stdin : createReadStream(path);
  try {
    return await read(decode(bytes));
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") throw new InputError(`${name}: it is not UTF-8. ${SAVE_AS_UTF8}`);
    if (error instanceof InputError || error instanceof SeedingError || syscall)
      throw new InputError(`${name}: ${message}`);
    throw error;
  } finally {
    bytes.destroy();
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

/** The lines that are not blank. `node:readline` has no length limit, and also splits at U+2028 inside JSON strings. */
export async function* nonBlankLines(text: TextChunks): AsyncIterable<Line> {
  let [line, unfinished, afterCarriageReturn] = [1, "", false];
  for await (const chunk of text) {
    const pieces = chunk.slice(afterCarriageReturn && chunk[0] === "\n" ? 1 : 0).split(LINE_END);
    afterCarriageReturn = chunk.endsWith("\r");
    pieces[0] = unfinished + pieces[0];
    if (pieces[0].length > MAX_RECORD_LENGTH) {
      throw errorAtLine(line, `it is longer than the limit of ${MAX_RECORD_LENGTH} characters.`);
    }
    unfinished = pieces.pop() as string;
    for (const piece of pieces) {
      if (piece.trim() !== "") yield { line, text: piece };
      line++;
    }
  }
  if (unfinished.trim() !== "") yield { line, text: unfinished };
}
