// The conformance operations of this package's profiles, as calls to its public API.
import { runCPython } from "./operations/cpython.js";
import { runMt19937 } from "./operations/mt19937.js";
import { generateState, runNumpy } from "./operations/numpy.js";
import { runDistributions } from "./operations/numpy-distributions.js";
import { runLegacy } from "./operations/numpy-legacy.js";

export const profiles = {
  numpy: { run: runNumpy, generate_state: generateState },
  "numpy-distributions": { run: runDistributions },
  "numpy-legacy": { run: runLegacy },
  cpython: { run: runCPython },
  mt19937: { run: runMt19937 },
};
