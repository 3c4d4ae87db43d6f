export { loadErrorCodes, loadRules, type Rule } from "./rules.js";
export type { Case } from "./types/vectors.js";
export { listProfiles, loadCases } from "./vectors.js";
