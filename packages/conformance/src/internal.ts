// For the command line. The umbrella does not export this, and it may change in any release.
export { compareWithOtherProcess, sampleBackwards } from "./generator/other-process.js";
export { judgeProcess } from "./judge.js";
export { asciiJson, escapeNonAscii, shorten } from "./text.js";
