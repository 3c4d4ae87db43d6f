// Two identical requests must see one reply, or a replay would differ from its run. So one of them makes the call and
// the others wait for its file. The claim is a folder, because any worker on any file system makes one atomically.
import { mkdirSync, rmSync, statSync, utimes } from "node:fs";
import { dirname } from "node:path";
import { errorCode } from "./file.js";

const HEARTBEAT_MS = 1000;
/** A claim that has not been touched for this long belongs to a worker that was killed. */
const ABANDONED_MS = 10_000;

/** Gives the function that releases the claim, or `undefined` while someone else holds it. */
export function tryClaim(path: string): (() => void) | undefined {
  const remove = (): void => rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  try {
    mkdirSync(path);
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (touched !== undefined && Math.abs(Date.now() - touched) > ABANDONED_MS) remove();
    return undefined;
  }
  // A failed touch at worst lets a second call through, and the exclusive write catches that.
  const heartbeat = setInterval(() => utimes(path, new Date(), new Date(), () => {}), HEARTBEAT_MS).unref();
  return () => {
    clearInterval(heartbeat);
    remove();
  };
}
