// The files that `--out`, `--junit` and `--pin` name.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { devNull } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError } from "@seedpath/audit/internal";
import { onExit } from "signal-exit";
import { writeAll } from "../streams.js";

/** The folders in which Linux and macOS list a process's open files. `/dev/stdout` is a link into one of them. */
const DESCRIPTOR_FOLDER = /^\/(dev|proc\/\d+(\/task\/\d+)?)\/fd$/;

// Node ignores this signal, so that exceeding the file size limit makes the write fail with an error. Without this
// handler, `onExit` would let the signal kill the process.
process.on("SIGXFSZ", () => {});

/** Node would make a real file named NUL, which most programs on Windows can neither open nor delete. */
const isWindowsNull = (path: string): boolean =>
  process.platform === "win32" && (path === devNull || /^nul$/i.test(basename(path)));

/** Follows links to a file, which need not exist yet, or to the number of a descriptor that is already open. */
function targetOf(path: string): string | number {
  const folder = fs.realpathSync.native(dirname(path));
  if (DESCRIPTOR_FOLDER.test(folder)) return Number(basename(path));
  const target = join(folder, basename(path));
  const isLink = fs.lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(folder, fs.readlinkSync(target))) : target;
}

function cannotWrite(path: string, cause: unknown): InputError {
  return new InputError(`Cannot write ${path}: ${(cause as Error).message}`);
}

/**
 * Refuses, before any work is done, an output that cannot be written or that is one of the command's own inputs.
 * `inputs` has their paths by description, with `-` for standard input.
 */
export function checkOutputFile(path: string, inputs: Record<string, string | undefined> = {}): void {
  if (isWindowsNull(path)) return;
  let output: fs.BigIntStats | undefined;
  try {
    output = fs.statSync(path, { throwIfNoEntry: false, bigint: true });
    if (output?.isDirectory() || path.endsWith("/") || path.endsWith(sep)) throw new Error("it is a folder.");
    if (output && !output.isFile()) return;
    const target = targetOf(path);
    if (typeof target === "string") fs.accessSync(dirname(target), fs.constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, error);
  }
  for (const [what, file] of Object.entries(inputs)) {
    if (!output || file === undefined) continue;
    const options = { throwIfNoEntry: false, bigint: true } as const;
    const input = file === "-" ? fs.fstatSync(0, options) : fs.statSync(file, options);
    if (input?.dev === output.dev && input.ino === output.ino) {
      throw new InputError(`Writing ${path} would replace ${what}. Choose another name.`);
    }
  }
}

/**
 * Streams into a new file beside `target` and renames it, so a failure or a kill leaves the old file whole.
 * The atomic-write libraries need all content in memory, and a plan can run to gigabytes.
 */
async function replaceFile(target: string, old: fs.Stats | undefined, chunks: Iterable<string>): Promise<void> {
  const temporary = join(dirname(target), `.seedpath-${randomUUID()}.tmp`);
  const discard = (): void => fs.rmSync(temporary, { force: true });
  const stopListening = onExit(discard);
  try {
    await pipeline(chunks, fs.createWriteStream(temporary, { flush: true, mode: old?.mode }));
    if (old) {
      // Only root may give a file to another owner, and others may only choose among their own groups.
      await fs.promises.chown(temporary, process.getuid?.() === 0 ? old.uid : -1, old.gid).catch(() => {});
      // The umask has taken bits out of the mode that the file was made with.
      fs.chmodSync(temporary, old.mode);
    }
    fs.renameSync(temporary, target);
  } finally {
    discard();
    stopListening();
  }
}

/** Replaces a regular file once the new one is complete. An open descriptor, a pipe or a device is written to. */
export async function writeOutputFile(path: string, chunks: Iterable<string>): Promise<void> {
  try {
    if (isWindowsNull(path)) return await pipeline(chunks, fs.createWriteStream(devNull));
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const target = targetOf(path);
    if (target === 1 || target === 2) await writeAll(target === 1 ? process.stdout : process.stderr, chunks);
    else if (typeof target === "number") await pipeline(chunks, fs.createWriteStream("", { fd: target }));
    else if (old && !old.isFile()) await pipeline(chunks, fs.createWriteStream(target));
    else await replaceFile(target, old, chunks);
  } catch (error) {
    throw cannotWrite(path, error);
  }
}
