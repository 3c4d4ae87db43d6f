import type { Ignore } from "../../requests/ignore.js";
import type { Disk } from "../disk.js";

/** What a `Recordings` knows and remembers, out of its users' sight. */
export interface Folder {
  disk: Disk;
  path: string;
  mode: "record" | "replay" | "refresh";
  ignore: Ignore;
  /** A refresh renews each reply once. A second identical request in its run must see what the first saw. */
  refresh: { since: number; keys: Set<string> } | undefined;
  /** How many files the explanations of misses have read so far. */
  filesSearched: number;
}

export const fileOf = ({ disk, path }: Folder, key: string): string => disk.join(path, `${key}.json`);
