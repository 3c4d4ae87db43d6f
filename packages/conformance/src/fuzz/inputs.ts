import { loadCases } from "@seedpath/spec";
import { calls } from "./calls.js";
import { derivation, scoping } from "./derivation.js";
import { episodes } from "./episodes.js";
import { providers, requests } from "./llm.js";
import { manifest } from "./manifest.js";
import { numpyDistributions, numpyLegacy } from "./numpy-samplers.js";
import { recordings } from "./recordings.js";
import { select } from "./select.js";
import { cpython, mt19937, numpy } from "./streams.js";
import { tests } from "./tests.js";
import type { FuzzInputs } from "./values.js";

/** The inputs of a larger profile, kept to the operations that the cases of `profile` have. */
function partOf(whole: FuzzInputs, profile: string): FuzzInputs {
  return (can) => {
    const operations = new Set(loadCases(profile).map(({ op }) => op));
    return whole(can).filter(({ op }) => operations.has(op));
  };
}

export const FUZZ_INPUTS: Record<string, FuzzInputs> = {
  classic: derivation,
  wide: derivation,
  scoping,
  manifest,
  numpy,
  "numpy-distributions": numpyDistributions,
  "numpy-legacy": numpyLegacy,
  cpython,
  mt19937,
  requests,
  "request-seeds": partOf(requests, "request-seeds"),
  providers,
  recordings,
  calls,
  select,
  tests,
  episodes,
  "episode-seeds": partOf(episodes, "episode-seeds"),
};
