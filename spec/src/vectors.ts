import { createHash } from "node:crypto";
import { readData } from "./data.js";
import type { VectorManifest } from "./types/vector-manifest.js";
import type { Case, VectorFile } from "./types/vectors.js";

function manifestFiles(): VectorManifest["files"] {
  return (JSON.parse(readData("vectors/manifest.json")) as VectorManifest).files;
}

const profileOf = (path: string): string => path.slice(0, path.indexOf("/"));

/** The names of all profiles that have vectors. */
export function listProfiles(): string[] {
  return [...new Set(Object.keys(manifestFiles()).map(profileOf))];
}

/** Every case of a profile. A file that differs from the manifest is an error, never a smaller suite. */
export function loadCases(profile: string): Case[] {
  const files = Object.entries(manifestFiles()).filter(([path]) => profileOf(path) === profile);
  if (files.length === 0) throw new Error(`There is no profile "${profile}". Profiles: ${listProfiles().join(", ")}`);
  return files.flatMap(([path, listed]) => {
    const text = readData(`vectors/${path}`);
    const intact = createHash("sha256").update(text).digest("hex") === listed.sha256;
    const cases = intact ? (JSON.parse(text) as VectorFile).cases : [];
    if (cases.length !== listed.cases) throw new Error(`The vector file ${path} differs from its manifest entry`);
    return cases;
  });
}
