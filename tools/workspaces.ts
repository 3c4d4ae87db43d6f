import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { repositoryRoot } from "./toolchains.js";

export interface PackageJson {
  name: string;
  version: string;
  exports?: Record<string, unknown>;
  imports?: Record<string, string | Record<string, string>>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export interface Workspace {
  /** `core` for `@seedpath/core`. */
  shortName: string;
  folder: string;
  manifest: PackageJson;
}

export function readPackageJson(folder: string): PackageJson {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
}

export function listWorkspaces(): Workspace[] {
  const packages = readdirSync(join(repositoryRoot, "packages")).sort();
  return ["spec", ...packages.map((name) => `packages/${name}`)]
    .map((path) => join(repositoryRoot, path))
    .filter((folder) => existsSync(join(folder, "package.json")))
    .map((folder) => ({ shortName: basename(folder), folder, manifest: readPackageJson(folder) }));
}
