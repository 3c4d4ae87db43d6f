import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { openDisk } from "#disk";
import { logs } from "../carriers/store.js";
import { checkSeedsAreKept } from "./replaced-seeds.js";

/** Marks a line that its writer did not finish, so that a reader can tell it from a damaged one. */
export const CUT_OFF_MARK = "[cut off]";

const LINE_START = '{"format":1,"kind":"call"';

/** Whether a file's first line is a call, or what a writer left of one. */
export function startsLikeCall(line: string): boolean {
  return (
    /^\s*\{[^{]*"kind"\s*:\s*"call"/.test(line) || line.trimEnd().endsWith(CUT_OFF_MARK) || LINE_START.startsWith(line)
  );
}

function failure(file: string, problem: string, cause?: unknown): SeedingError {
  return new SeedingError("log-failed", `Cannot write the call log ${file}: ${problem}`, { cause });
}

function onDisk<T>(file: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw failure(file, (cause as Error).message, cause);
  }
}

/**
 * A file that gets one line for each generation call, for `seedpath verify` and `seedpath diff`. It holds no prompt,
 * reply or credential. Lines are only ever added, so several processes can share it, and each run needs its own.
 *
 * @example
 * ```ts
 * const fetch = seededFetch({ provider: "openai-chat", seeds: run, name: "agent", log: new CallLog("calls.jsonl") });
 * ```
 */
export class CallLog {
  /**
   * The log's absolute path. The constructor creates the file, and each line is written before the client sees the end
   * of its call.
   */
  readonly file: string;

  /**
   * @throws A `SeedingError` when the file cannot be written or holds something else, in a runtime without files, and
   * in a program that `seedpath run --replace-seeds` started.
   */
  constructor(file: string | URL) {
    if (!(file instanceof URL) && (typeof file !== "string" || file === "")) {
      throw new SeedingError("invalid-options", `The call log's file is ${describe(file)}. Pass a path.`);
    }
    const disk = openDisk();
    const path = disk.absolute(file);
    checkSeedsAreKept(disk, path, "--log", "log-failed");
    const append = (text: string): void => onDisk(path, () => disk.append(path, text));
    const { start, endsInLineEnd } = onDisk(path, () => disk.openLog(path));
    if (!startsLikeCall(start.trimStart().split("\n")[0] as string))
      throw failure(path, "the file holds something else. Choose another name.");
    if (!endsInLineEnd) append(` ${CUT_OFF_MARK}\n`);
    this.file = path;
    logs.set(this, (call) => append(`${JSON.stringify(call)}\n`));
  }
}
