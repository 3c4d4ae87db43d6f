import { existsSync, realpathSync } from "node:fs";
import hostPaths, { type PlatformPath } from "node:path";
import { fileURLToPath } from "node:url";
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

/**
 * The name of a test file as it appears in task ids. Links are resolved here, because only some runners resolve them.
 */
export function projectFile(path: string): string {
  const file = projectFiles.get(path) ?? pathInProject(realpathSync(path), hasManifest, hostPaths);
  projectFiles.set(path, file);
  return file;
}

/** `projectFile` for a path or URL that a user gave. A relative path would depend on the working folder. */
export function fileInProject(file: unknown, owner: string): string {
  const path = typeof file === "string" && file.startsWith("file:") ? fileURLToPath(file) : file;
  const isFull = typeof path === "string" && hostPaths.isAbsolute(path);
  if (isFull && (projectFiles.has(path) || existsSync(path))) return projectFile(path);
  const cause = `${owner} takes the full path or URL of a file that exists, not ${describe(file)}.`;
  throw new SeedingError("invalid-options", `${cause} Pass import.meta.url or __filename.`);
}

/** Equal for exactly those tests of a file that would share their seeds. */
export function titlesKey(titles: Titles): string {
  // Playwright does not report a suite without a title, so such suites are ignored in every runner.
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
