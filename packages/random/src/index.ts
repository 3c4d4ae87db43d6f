export { defaultRng, Rng, type SavedRng } from "./numpy/rng.js";
export { type SavedSeedSequence, SeedSequence } from "./numpy/seed-sequence.js";
export { Mt19937, type SavedMt19937 } from "./twister/mt19937.js";
export { PythonRandom, type SavedPythonRandom } from "./twister/python-random.js";
