import { createHash } from "node:crypto";
import { readData } from "./data.js";
import { parseExact, parseSpelt } from "./exact-json.js";
import type { VectorManifest } from "./types/vector-manifest.js";
import type { Case, VectorFile } from "./types/vectors.js";

function manifestFiles(): VectorManifest["files"] {
  return (JSON.parse(readData("vectors/manifest.json")) as VectorManifest).files;
}

const profileOf = (path: string): string => path.slice(0, path.indexOf("/"));

const casesOf = (file: unknown): Case[] => (file as VectorFile).cases;

/** The names of all profiles that have vectors. */
export function listProfiles(): string[] {
  return [...new Set(Object.keys(manifestFiles()).map(profileOf))];
}

/** Every case of a profile. A file that differs from the manifest is an error, never a smaller suite. */
export const loadCases = (profile: string): Case[] => readCases(profile, (text) => casesOf(JSON.parse(text)));

/** The same for the runner: no integer is rounded, and `stringifyExact` spells each input's numbers as its file does. */
export function loadExactCases(profile: string): Case[] {
  return readCases(profile, (text) => {
    const spelt = casesOf(parseSpelt(text));
    return casesOf(parseExact(text)).map((vector, index) => ({ ...vector, input: (spelt[index] as Case).input }));
  });
}

function readCases(profile: string, parse: (text: string) => Case[]): Case[] {
  const files = Object.entries(manifestFiles()).filter(([path]) => profileOf(path) === profile);
  if (files.length === 0) throw new Error(`There is no profile "${profile}". Profiles: ${listProfiles().join(", ")}`);
  return files.flatMap(([path, listed]) => {
    const text = readData(`vectors/${path}`);
    const intact = createHash("sha256").update(text).digest("hex") === listed.sha256;
    const cases = intact ? parse(text) : [];
    if (cases.length !== listed.cases) throw new Error(`The vector file ${path} differs from its manifest entry`);
    return cases;
  });
}
