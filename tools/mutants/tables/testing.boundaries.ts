import { mutantsOf } from "../patches.js";

export default mutantsOf("tests", {
  "testing/src/identity": [
    [
      "repeated-suite-dropped",
      "counted.map(netstring)",
      "counted.filter((title, at) => title !== counted[at - 1]).map(netstring)",
    ],
    ["file-trimmed", '.replaceAll(paths.sep, "/")', '.replaceAll(paths.sep, "/").trim()'],
    ["node-id-trimmed", 'checkWellFormed(id, "node id")', 'checkWellFormed(id.trim(), "node id")'],
    [
      "only-titles-checked",
      'checkWellFormed(netstring(file) + titlesKey(titles), "test name")',
      'netstring(file) + checkWellFormed(titlesKey(titles), "test name")',
    ],
  ],
  "testing/src/run": [
    ["blank-seed-as-empty", 'parseSeed(text || "0")', 'parseSeed(text?.trim() ? text : "0")'],
    ["seed-loses-line-end", 'parseSeed(text || "0")', 'parseSeed(text?.trimEnd() || "0")'],
    ["blank-repetition-as-empty", "if (!text) return", "if (!text?.trim()) return"],
    ["repetition-with-plus", "/^(0|[1-9][0-9]*)$/", "/^\\+?(0|[1-9][0-9]*)$/"],
  ],
});
