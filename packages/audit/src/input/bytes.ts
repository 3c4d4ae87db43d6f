import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { InputError } from "./errors.js";

/** A file's path or URL, or its content in pieces: a stream, or a list such as `[buildManifest(tasks)]`. */
export type Source = string | URL | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

export type ByteChunks = AsyncIterable<Uint8Array>;

export const isPath = (source: Source): source is string | URL => typeof source === "string" || source instanceof URL;

/**
 * Reads at least the first `length` bytes, and returns them together with a stream that starts again from the
 * beginning.
 */
export async function peekBytes(bytes: ByteChunks, length: number): Promise<[start: Buffer, whole: ByteChunks]> {
  const rest = bytes[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  for (let count = 0; count < length; ) {
    const next = await rest.next();
    if (next.done) break;
    // This is a copy, since a source may fill one buffer again and again.
    seen.push(Buffer.from(next.value));
    count += next.value.length;
  }
  async function* whole(): ByteChunks {
    try {
      yield* seen.splice(0);
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      await rest.return?.();
    }
  }
  return [Buffer.concat(seen), whole()];
}

const damaged = (cause: string): InputError => new InputError(`its gzip data is cut off or damaged (${cause}).`);

async function* gunzipped(bytes: ByteChunks): ByteChunks {
  const gunzip = (await import("node:zlib")).createGunzip({ chunkSize: 2 ** 16 });
  let length = 0;
  async function* measured(): ByteChunks {
    for await (const piece of bytes) {
      length += piece.length;
      yield piece;
    }
  }
  try {
    // A failure of the source arrives here too, through the stream.
    yield* pipeline(measured(), gunzip, () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code?.startsWith("Z_") ? damaged(message) : error;
  }
  // zlib silently stops at a zero byte after a gzip member, so any later members would be lost without this check.
  if (gunzip.bytesWritten < length) throw damaged("other data follows its end");
}

async function* piecesOf(source: Source): ByteChunks {
  for await (const piece of isPath(source) ? createReadStream(source) : source) {
    yield typeof piece === "string" ? Buffer.from(piece) : piece;
  }
}

/** The content of a source, decompressed if it is gzip. No UTF-8 text starts with gzip's two bytes. */
export async function* bytesOf(source: Source): ByteChunks {
  const [start, whole] = await peekBytes(piecesOf(source), 2);
  yield* start[0] === 0x1f && start[1] === 0x8b ? gunzipped(whole) : whole;
}
