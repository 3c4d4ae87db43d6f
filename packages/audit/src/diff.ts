import { SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { diffCalls } from "./calls/diff-calls.js";
import { diffSeeds } from "./diff-seeds.js";
import type { Difference } from "./difference.js";
import { InputError } from "./input/errors.js";
import { openRunFile, type RunFile } from "./input/run-file.js";
import { nameOf, type Source } from "./input/text.js";

/** The options of `diff`. */
export interface DiffOptions {
  /** For call logs: the folders of their recordings, from which the differing fields are read. */
  recordings?: readonly string[] | undefined;
  /** Called now and then with the number of seeds or calls that have been read. */
  onProgress?: ((seeds: number) => void) | undefined;
}

function checkAlike(before: RunFile, after: RunFile, recordings: readonly string[]): void {
  const empty = [before, after].find(({ isEmpty }) => isEmpty);
  if (empty) throw new InputError(`${nameOf(empty.source)}: it is empty.`);
  if (before.isCallLog !== after.isCallLog) {
    const [log, other] = (before.isCallLog ? [before, after] : [after, before]).map(({ source }) => nameOf(source));
    throw new InputError(
      `${log} is a call log and ${other} is not. To compare a call log with a plan, use verify --against.`,
    );
  }
  if (!before.isCallLog && recordings.length > 0)
    throw new InputError("Recordings can be used only when both files are call logs.");
}

/**
 * Compares the seeds of two manifests or MASEval results files, or the calls of two call logs. It derives nothing:
 * `verify` does that.
 *
 * @example
 * ```ts
 * const { changed } = await diff("published.jsonl", "rerun.jsonl");
 * for (const { task_id, path, cause } of changed) console.log(task_id, path, cause);
 * ```
 * @throws A `SeedingError` when a file cannot be read, is empty, or gives one component two seeds.
 */
export async function diff(before: Source, after: Source, options: DiffOptions = {}): Promise<Difference> {
  checkOptions(options, ["recordings", "onProgress"], "diff");
  const { recordings = [], onProgress = (): void => {} } = options;
  if (!Array.isArray(recordings) || recordings.some((folder) => typeof folder !== "string")) {
    throw new SeedingError(
      "invalid-options",
      `The option recordings is ${describe(recordings)}. Pass a list of folders.`,
    );
  }
  const first = await openRunFile(before);
  let second: RunFile | undefined;
  try {
    second = await openRunFile(after);
    checkAlike(first, second, recordings);
    return await (first.isCallLog
      ? diffCalls(first, second, recordings, onProgress)
      : diffSeeds(first, second, onProgress));
  } finally {
    await Promise.all([first.close(), second?.close()]);
  }
}
