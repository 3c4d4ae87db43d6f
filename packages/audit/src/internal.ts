// For the command line. The umbrella does not export this, and it may change in any release.
// Every command loads this module, so it leaves out the schema validator, which is slow to load.
export { findCollisions } from "./collisions.js";
export { type ByteChunks, bytesOf, peekBytes } from "./input/bytes.js";
export { errorAtLine, InputError } from "./input/errors.js";
export { checkNameLength, MAX_NAME_LENGTH, MAX_RECORD_LENGTH } from "./input/limits.js";
export { nonFiniteToNull } from "./input/python-json.js";
export {
  blameFile,
  LINE_END,
  type Line,
  lineBatches,
  peek,
  readText,
  type Source,
  type TextChunks,
  textOf,
} from "./input/text.js";
export { describePlace, type Place, type PlaceOrRow } from "./place.js";
export { counted, printable, quoted } from "./wording.js";
