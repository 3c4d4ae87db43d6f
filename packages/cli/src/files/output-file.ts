import { randomUUID } from "node:crypto";
import { createWriteStream, realpathSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "../exit.js";

/**
 * Streams into a new file beside `path` and renames it, so a failure or a kill leaves the old file whole.
 * The atomic-write libraries need all content in memory, and a plan can run to gigabytes.
 */
export async function replaceFile(path: string, chunks: Iterable<string>): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new InputError(`Cannot write ${path}: it is not a regular file.`);
  const target = old ? realpathSync(path) : path;
  const temporary = join(dirname(target), `.seedpath-${randomUUID()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      discard();
      process.kill(process.pid, signal);
    });
  }
  try {
    await pipeline(chunks, createWriteStream(temporary, { flush: true, mode: old?.mode }));
    renameSync(temporary, target);
  } catch (error) {
    discard();
    throw new InputError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}
