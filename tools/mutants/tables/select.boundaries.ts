// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { mutantsOf } from "../patches.js";

const order = "a.score - b.score || a.rank - b.rank";
const tie = "byCodePoint(a.key, b.key)";
const quotient = "costOf(rank) / weight";

export default mutantsOf("select", {
  "select/src/entries": [
    [
      "ties-by-signed-bytes",
      tie,
      "(Buffer.from(a.key).readInt8() - Buffer.from(b.key).readInt8() || byCodePoint(a.key, b.key))",
    ],
    ["ties-by-length", tie, "Buffer.byteLength(a.key) - Buffer.byteLength(b.key) || byCodePoint(a.key, b.key)"],
    ["ties-without-case", tie, "byCodePoint(a.key.toLowerCase(), b.key.toLowerCase())"],
    ["ties-cut-at-nul", tie, 'byCodePoint(a.key.split("\\0")[0], b.key.split("\\0")[0])'],
    ["ties-by-number", tie, "Number(a.key) - Number(b.key) || byCodePoint(a.key, b.key)"],
    ["ranks-as-binary32", order, "a.score - b.score || Math.fround(a.rank) - Math.fround(b.rank)"],
    ["inverse-quotient", quotient, "1 / (weight / costOf(rank))"],
  ],
  "select/src/select": [
    [
      "k-0-checks-no-weight",
      'entriesOf(items, options, "sample")',
      'entriesOf(items, k ? options : { ...options, weight: undefined }, "sample")',
    ],

    ["k-in-32-bits", "kept.length < k", "kept.length < k >>> 0"],
    ["duplicates-found-after-trimming", "seen.has(key)", "seen.has(key.trim())"],
    ["duplicates-found-without-case", "seen.has(key)", "seen.has(key.toLowerCase())"],
    ["group-trimmed", "${checkPath(group)}", "${checkPath(group).trim()}"],
    ["group-normalised", "${checkPath(group)}", "${checkPath(group).normalize()}"],
    [
      "weights-scaled-by-the-largest",
      ")(key), weight)",
      ")(key), weight > 0 && weight < 9 ? weight / Math.max(...groupsOf(groups).map(([, each]) => each)) : weight)",
    ],
    ["group-not-checked", "${checkPath(group)}", "${group}"],
    ["name-loses-its-slash", "`${name}/", '`${name.replace(/\\/$/, "")}/'],
    ["seed-of-groups-in-64-bits", "rankerOf(seed, `", "rankerOf(BigInt.asIntN(64, BigInt(seed)), `"],
  ],
  "select/src/options": [
    ["name-trimmed", "name: checkPath(name)", "name: checkPath(name).trim()"],
    ["name-not-checked", "name: checkPath(name)", "name"],
  ],
  "core/src/content-id": [
    ["texts-checked-after-joining", 'checkWellFormed(text, "text")', 'checkWellFormed(texts.join(""), "text") && text'],

    ["id-of-distinct-texts", "netstrings.join", "(texts[0] ? [...new Set(netstrings)] : netstrings).join"],
  ],
});
