import { derivation, scoping } from "./derivation.js";
import { episodes } from "./episodes.js";
import { providers, requests } from "./llm.js";
import { tests } from "./tests.js";
import type { FuzzInputs } from "./values.js";

export const FUZZ_INPUTS: Record<string, FuzzInputs> = {
  classic: derivation,
  wide: derivation,
  scoping,
  requests,
  providers,
  tests,
  episodes,
};
