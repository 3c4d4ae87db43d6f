// The conformance operations of this package's profiles, as calls to its public API.
import { runCPython } from "./operations/cpython.js";
import { runMt19937 } from "./operations/mt19937.js";
import { generateState, runNumpy } from "./operations/numpy.js";

export const profiles = {
  numpy: { run: runNumpy, generate_state: generateState },
  cpython: { run: runCPython },
  mt19937: { run: runMt19937 },
};
