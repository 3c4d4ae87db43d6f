// For the command line. The umbrella does not export this, and it may change in any release.
export { judgeProcess } from "./judge.js";
export { asciiJson, escapeNonAscii, shorten } from "./text.js";
