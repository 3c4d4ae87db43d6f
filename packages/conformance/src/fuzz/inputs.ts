import { calls } from "./calls.js";
import { derivation, scoping } from "./derivation.js";
import { episodes } from "./episodes.js";
import { providers, requests } from "./llm.js";
import { recordings } from "./recordings.js";
import { select } from "./select.js";
import { cpython, mt19937, numpy } from "./streams.js";
import { tests } from "./tests.js";
import type { FuzzInputs } from "./values.js";

export const FUZZ_INPUTS: Record<string, FuzzInputs> = {
  classic: derivation,
  wide: derivation,
  scoping,
  numpy,
  cpython,
  mt19937,
  requests,
  providers,
  recordings,
  calls,
  select,
  tests,
  episodes,
};
