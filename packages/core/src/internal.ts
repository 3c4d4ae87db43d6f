// For the other seedpath packages. The umbrella does not export this, and it may change in any release.
export { sha256 } from "#sha256";
export {
  checkDerivedSeed,
  checkFlag,
  checkFormat,
  checkGlobalSeed,
  checkOptions,
  checkPath,
  checkTaskId,
  checkWellFormed,
  globalSeedToJson,
  isIndex,
  isRecord,
} from "./checks.js";
export { describe } from "./errors.js";
export { canonicalTree, Literal, printTree, type Tree } from "./json-tree.js";
export { configOf } from "./manifest.js";
export { byCodePoint, lineFormatter, seedsFormatter } from "./manifest-lines.js";
export { bigEndianWord, hexDigest, messageOf, netstring, schemes, shortDigest } from "./schemes.js";
export { deriveChecked } from "./seed-generator.js";
