// Standard output and standard error. When one of them fails, the command's work goes on and only its text is dropped,
// so that a reader such as `head` can neither change the exit status nor cancel a file.
import { setImmediate } from "node:timers/promises";

type Stream = NodeJS.WriteStream;

const BATCH_LENGTH = 2 ** 16;

const failures = new Map<Stream, NodeJS.ErrnoException>();

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => failures.set(stream, failures.get(stream) ?? error));
}

export function write(stream: Stream, text: string): void {
  if (!failures.has(stream)) stream.write(text);
}

/** Waits until all that was written has left, or has failed. */
export async function flush(stream: Stream): Promise<void> {
  if (stream.writableLength > 0 && !failures.has(stream)) await new Promise((done) => stream.write("", done));
  // A failed write reports its error only on a later turn of the event loop.
  await setImmediate();
}

/** Writes no faster than the reader reads, so that long output stays out of memory. It stops when the reader does. */
export async function writeAll(stream: Stream, pieces: Iterable<string>): Promise<void> {
  let batch = "";
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_LENGTH) continue;
    write(stream, batch);
    batch = "";
    await flush(stream);
    if (failures.has(stream)) return;
  }
  if (batch !== "") write(stream, batch);
}

/** An error that lost some output, such as a full disk. A reader that closes its pipe early does not count. */
export function lostOutput(): Error | undefined {
  return [...failures.values()].find(({ code }) => code !== "EPIPE" && code !== "ECONNRESET");
}
