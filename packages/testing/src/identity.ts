import { existsSync, realpathSync } from "node:fs";
import hostPaths, { type PlatformPath } from "node:path";
import { SeedingError } from "@seedpath/core";
import { bigEndianWord, checkWellFormed, describe, netstring, sha256 } from "@seedpath/core/internal";

/** The titles that name a test within its file: its suites from the outermost in, then its own. */
export type Titles = readonly string[];

/** The path from the nearest folder that `isRoot` accepts, with forward slashes. */
export function pathInProject(path: string, isRoot: (folder: string) => boolean, paths: PlatformPath): string {
  let root = paths.dirname(path);
  while (!isRoot(root)) {
    if (root === paths.dirname(root)) return paths.basename(path);
    root = paths.dirname(root);
  }
  return paths.relative(root, path).replaceAll(paths.sep, "/");
}

const projectFiles = new Map<string, string>();
const hasManifest = (folder: string): boolean => existsSync(hostPaths.join(folder, "package.json"));

/** A test file as its tasks name it. Links are followed, because only some runners follow them. */
export function projectFile(path: string): string {
  const file = projectFiles.get(path) ?? pathInProject(realpathSync(path), hasManifest, hostPaths);
  projectFiles.set(path, file);
  return file;
}

/** Equal for exactly those tests of a file that would share their seeds. */
export function titlesKey(titles: Titles): string {
  // Playwright does not report a suite without a title, so it counts in no runner.
  const counted = titles.filter((title, depth) => title !== "" || depth === titles.length - 1);
  return counted.map(netstring).join("");
}

/** The task of a test, or of the file itself when there are no titles. */
export function taskId(file: string, titles: Titles): string {
  return checkWellFormed(netstring(file) + titlesKey(titles), "test name");
}

/** The common pytest recipe: the first 4 bytes of SHA-256 of the id, unsigned. Half of its values overflow int32. */
export function nodeIdSeed(id: string): number {
  if (typeof id !== "string") {
    throw new SeedingError("invalid-task-id", `The node id is ${describe(id)}. Pass a string.`);
  }
  return bigEndianWord(sha256(checkWellFormed(id, "node id")), 0);
}
