import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { checkChoice } from "../policy.js";

/** `record` stores what is missing. `replay` never calls. `refresh` calls again and replaces what was stored. */
export type RecordingMode = "record" | "replay" | "refresh";

const MODES: RecordingMode[] = ["record", "replay", "refresh"];

/** A refresh renews each reply once. A second identical request in its run must see what the first saw. */
export const refreshes = new WeakMap<Recordings, { since: number; keys: Set<string> }>();

/** A folder of stored replies. Make one for a run, and give it to each `seededFetch`. */
export class Recordings {
  /** An absolute path. It is made when the first reply is recorded. */
  readonly folder: string;
  readonly mode: RecordingMode;

  /** Without the option, the mode is `SEEDPATH_RECORDINGS_MODE`, or else `record`. */
  constructor(folder: string | URL, options: { mode?: RecordingMode | undefined } = {}) {
    if (!(folder instanceof URL) && (typeof folder !== "string" || folder === "")) {
      throw new SeedingError("invalid-options", `The recordings' folder is ${describe(folder)}. Pass a path.`);
    }
    checkOptions(options, ["mode"], "Recordings");
    this.folder = resolve(folder instanceof URL ? fileURLToPath(folder) : folder);
    this.mode =
      options.mode === undefined
        ? checkChoice(process.env.SEEDPATH_RECORDINGS_MODE || "record", MODES, "SEEDPATH_RECORDINGS_MODE")
        : checkChoice(options.mode, MODES, "The option mode");
    if (this.mode === "refresh") refreshes.set(this, { since: Date.now() + 1, keys: new Set() });
  }
}
