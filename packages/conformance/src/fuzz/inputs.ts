import { derivation, scoping } from "./derivation.js";
import type { FuzzInputs } from "./values.js";

export const FUZZ_INPUTS: Record<string, FuzzInputs> = {
  classic: derivation,
  wide: derivation,
  scoping,
};
