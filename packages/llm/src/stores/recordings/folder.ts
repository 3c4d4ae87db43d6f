import type { Ignore } from "../../requests/ignore.js";
import type { Disk } from "../disk.js";

/** The private state of a `Recordings`. */
export interface Folder {
  disk: Disk;
  path: string;
  mode: "record" | "replay" | "refresh";
  ignore: Ignore;
  /**
   * The mode `refresh` renews each reply only once, because a second identical request in the same run must get the
   * same reply as the first.
   */
  refresh: { since: number; keys: Set<string> } | undefined;
  /** How many files the explanations of misses have read so far. */
  filesSearched: number;
}

export const fileOf = ({ disk, path }: Folder, key: string): string => disk.join(path, `${key}.json`);
