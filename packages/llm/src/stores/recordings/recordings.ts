import { SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { openDisk } from "#disk";
import { ignoredBy, type RecordingMode, stores } from "../../carriers/store.js";
import { ignoring } from "../../requests/ignore.js";
import { checkChoice } from "../../requests/policy.js";
import { checkSeedsAreKept } from "../replaced-seeds.js";
import type { Folder } from "./folder.js";
import { recordOrReplay } from "./record.js";

/** The options of `Recordings`. */
export interface RecordingsOptions {
  /** The default is the environment variable `SEEDPATH_RECORDINGS_MODE`, or `record` if that is not set. */
  mode?: RecordingMode | undefined;
  /** `all` also records embeddings, reranking and every other POST of a JSON object. The default is `generation`. */
  calls?: "generation" | "all" | undefined;
  /**
   * The parts of a request that are neither recorded nor used to find its recording. Give field names, such as `user`
   * or `messages.*.name`, and regular expressions that match parts of its text.
   */
  ignore?: readonly (string | RegExp)[] | undefined;
}

const MODES: RecordingMode[] = ["record", "replay", "refresh", "off"];
const MODE_VARIABLE = "SEEDPATH_RECORDINGS_MODE";

/**
 * A folder of stored replies. Make one for a run, and give it to each `seededFetch`.
 *
 * @example
 * ```ts
 * const recordings = new Recordings("recordings", { calls: "all", ignore: ["user", /\d{4}-\d\d-\d\d/] });
 * ```
 */
export class Recordings {
  /** The folder's absolute path. The folder is created when the first reply is recorded. */
  readonly folder: string;
  readonly mode: RecordingMode;

  /**
   * @throws A `SeedingError` in a runtime without Node's file system, and when a program that
   * `seedpath run --replace-seeds` started would record.
   */
  constructor(folder: string | URL, options: RecordingsOptions = {}) {
    if (!(folder instanceof URL) && (typeof folder !== "string" || folder === "")) {
      throw new SeedingError("invalid-options", `The recordings' folder is ${describe(folder)}. Pass a path.`);
    }
    checkOptions(options, ["mode", "calls", "ignore"], "Recordings");
    const { calls = "generation", ignore = [] } = options;
    const takesAllCalls = checkChoice(calls, ["generation", "all"], "The option calls") === "all";
    const ignored = ignoring(ignore);
    const disk = openDisk();
    const mode =
      options.mode === undefined
        ? checkChoice(disk.variable(MODE_VARIABLE) || "record", MODES, MODE_VARIABLE)
        : checkChoice(options.mode, MODES, "The option mode");
    this.folder = disk.absolute(folder);
    this.mode = mode;
    ignoredBy.set(this, ignored);
    if (mode === "off") {
      stores.set(this, null);
      return;
    }
    if (mode !== "replay") checkSeedsAreKept(disk, this.folder, "--recordings", "invalid-options");
    const refresh = mode === "refresh" ? { since: Date.now() + 1, keys: new Set<string>() } : undefined;
    const state: Folder = { disk, path: this.folder, mode, ignore: ignored, refresh, filesSearched: 0 };
    stores.set(this, {
      takesAllCalls,
      isOffline: mode === "replay",
      passed: new Set(),
      serve: (call) => recordOrReplay(state, call),
    });
  }
}
