import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Case, listProfiles, loadCases } from "@seedpath/spec";
import { repositoryRoot } from "../toolchains.js";

/** For each vector file, how many of its first cases are released, and a digest of what they demand. */
export type Released = Record<string, { cases: number; sha256: string }>;

export const releasedPath: string = join(repositoryRoot, "conformance-vectors/released.json");

export const readReleased = (): Released => JSON.parse(readFileSync(releasedPath, "utf8"));

/** The cases by file. `providers` follows its dated table and is never frozen. */
export function freezableCases(): Map<string, Case[]> {
  const files = new Map<string, Case[]>();
  for (const vector of listProfiles()
    .filter((profile) => profile !== "providers")
    .flatMap(loadCases)) {
    const file = vector.id.split("/", 2).join("/");
    files.set(file, [...(files.get(file) ?? []), vector]);
  }
  return files;
}

/** A case's wording may improve. What it sends, what it expects and how closely may not. */
export function digestOf(cases: Case[]): string {
  const demands = cases.map(({ id, op, input, expected, needs, tolerance, also }) => {
    const leeway = tolerance || also ? [tolerance, also] : [];
    return [id, op, input, expected, needs, ...leeway];
  });
  return createHash("sha256").update(JSON.stringify(demands)).digest("hex");
}

export function changedFiles(released: Released, files: Map<string, Case[]>): string[] {
  return Object.entries(released)
    .filter(([file, { cases, sha256 }]) => digestOf(files.get(file)?.slice(0, cases) ?? []) !== sha256)
    .map(([file]) => file);
}
