import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Disk } from "./disk.js";

const HEARTBEAT_MS = 1000;
/** A claim that has not been touched for this long belongs to a worker that was killed. */
const ABANDONED_MS = 10_000;

const LOG_START_BYTES = 4096;

const errorCode = (error: unknown): unknown => (error as { code?: unknown }).code;

const claimPath = (path: string): string => `${path}.claim`;

const modifiedAt = (path: string): number | undefined => fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/**
 * On Windows a deleted draft stays in its folder while another worker reads the recording that is linked to it, so
 * removing the folder can take several tries.
 */
const removeAll = (path: string): void =>
  fs.rmSync(path, { recursive: true, force: true, maxRetries: 20, retryDelay: 10 });

function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

function read(path: string): Uint8Array | "dangling" | undefined {
  const bytes = unlessMissing(() => fs.readFileSync(path));
  return bytes ?? (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? "dangling" : undefined);
}

/** A hard link, unlike a rename, fails when its name is taken. */
function write(path: string, text: string, replace: boolean): boolean {
  // The temporary file is inside the claim's folder, so that it is removed with the claim if its worker is killed.
  const draft = join(claimPath(path), randomUUID());
  const madeClaim = fs.mkdirSync(claimPath(path), { recursive: true }) !== undefined;
  try {
    fs.writeFileSync(draft, text, { flush: true });
    (replace ? fs.renameSync : fs.linkSync)(draft, path);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  } finally {
    removeAll(madeClaim ? claimPath(path) : draft);
  }
}

/**
 * Takes the lock on a recording. Two identical requests must get the same reply, or a replay would differ from the
 * recorded run. So one of them makes the call and the others wait for its file. The lock is a folder, because creating
 * a folder is atomic on every file system.
 */
function claim(file: string): (() => void) | undefined {
  const path = claimPath(file);
  fs.mkdirSync(dirname(path), { recursive: true });
  try {
    fs.mkdirSync(path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    const touched = fs.lstatSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (touched !== undefined && Math.abs(Date.now() - touched) > ABANDONED_MS) removeAll(path);
    return undefined;
  }
  // If updating the timestamp fails, the worst result is a second call, and the exclusive write in `write` detects
  // that.
  const heartbeat = setInterval(() => fs.utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    removeAll(path);
  };
}

/** Opening a file costs more than writing a line. Only one stays open, since a program may make any number of logs. */
let lastLog: { path: string; descriptor: number } | undefined;

function closeLastLog(): void {
  if (lastLog) fs.closeSync(lastLog.descriptor);
  lastLog = undefined;
}

function append(path: string, text: string): void {
  if (lastLog?.path !== path) closeLastLog();
  lastLog ??= { path, descriptor: fs.openSync(path, "a") };
  fs.writeFileSync(lastLog.descriptor, text);
  // On Windows an open file keeps its folder from being moved or removed, and a log has no moment at which it is closed.
  if (process.platform === "win32") closeLastLog();
}

function openLog(path: string): ReturnType<Disk["openLog"]> {
  // The path may now name another file than the one that is open.
  closeLastLog();
  fs.mkdirSync(dirname(path), { recursive: true });
  const descriptor = fs.openSync(path, "a+");
  try {
    const { size } = fs.fstatSync(descriptor);
    const textAt = (position: number, length: number): string => {
      const bytes = Buffer.alloc(length);
      return bytes.toString("utf8", 0, fs.readSync(descriptor, bytes, 0, length, position));
    };
    // A pipe or a terminal has no size, and cannot be read at a position.
    if (size === 0) return { start: "", endsInLineEnd: true };
    return { start: textAt(0, LOG_START_BYTES), endsInLineEnd: textAt(size - 1, 1) === "\n" };
  } finally {
    fs.closeSync(descriptor);
  }
}

export function openDisk(): Disk {
  return {
    absolute: (folder) => resolve(folder instanceof URL ? fileURLToPath(folder) : folder),
    join,
    variable: (name) => process.env[name],
    list: (folder) => unlessMissing(() => fs.readdirSync(folder)),
    read,
    modifiedAt,
    write,
    remove: (path) => fs.rmSync(path, { force: true }),
    openLog,
    append,
    claim,
  };
}
