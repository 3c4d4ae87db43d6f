// The harness runs PCG64 in WebAssembly, so these patch only code that both kernels share.
import type { Mutant } from "../mutant.js";

/** The mistake, the file under packages/random/src, the text to find and its replacement. */
type Patch = [name: string, file: string, find: string, replace: string];

const lemire32: Patch[] = [
  ["plain-modulo", "lemire", "return highWord(word, count, low)", "return word % count"],
  ["no-rejection", "lemire", "low >= count || low >= 2 ** 32 % count", "true"],
  ["threshold-is-the-range", "lemire", " || low >= 2 ** 32 % count", " || count > 2 ** 31 + 1"],
  ["threshold-off-by-one", "lemire", "low >= 2 ** 32 % count", "low > 2 ** 32 % count"],
];

const shuffling: Patch[] = [
  ["reversed-shuffle", "items", "let i = items.length - 1; i >= first; i--", "let i = first; i < items.length; i++"],
  ["weight-tie-goes-left", "weights", "value < (totals[middle]", "value <= (totals[middle]"],
  ["seed-cut-to-32-bits", "words", "[value >>> 0, Math.floor(value / 2 ** 32)]", "[value >>> 0]"],
  ["seed-cut-to-64-bits", "words", "value.toString(16);", "BigInt.asUintN(64, value).toString(16);"],
];

const twisterCopies: Patch[] = [
  ["clone-shares-words", "twister/twister", "this.#words.slice(), this.#index", "this.#words, this.#index"],
  ["restore-loses-index", "twister/twister", "new Twister(state, index)", "new Twister(state)"],
];

const numpy: Patch[] = [
  ...lemire32,
  ...shuffling,
  ["plain-modulo-64", "lemire", "return product >> 64n", "return (product / count) % count"],
  ["threshold-off-by-one-64", "lemire", "low >= 2n ** 64n % count", "low + 1n >= 2n ** 64n % count"],
  ["lost-half-word", "numpy/pcg64", "this.hasSpare = !this.hasSpare;", "this.hasSpare = true;"],
  ["clone-loses-half-word", "numpy/pcg64", "copy.hasSpare = this.hasSpare;", ""],
  ["restore-loses-half-word", "numpy/saved-rng", "bits.hasSpare = has_uint32 === 1;", ""],
  ["seeding-loses-carry", "numpy/pcg64", "carry = (sum * 2 ** -32) | 0;", ""],
  ["advance-cut-to-64-bits", "numpy/pcg64", "BigInt.asUintN(128, steps)", "BigInt.asUintN(64, steps)"],
  ["no-padding-before-key", "numpy/seed-sequence", "while (words.length < POOL_SIZE) words.push(0);", ""],
  ["restore-loses-children", "numpy/seed-sequence", "sequence.#childrenSpawned = spawned;", ""],
  ["one-value-draws", "numpy/samplers/integers", "if (count === 1) return 0;", ""],
  ["tail-takes-usual-sign", "numpy/samplers/normal", "(low >>> 17) & 1", "x < 0"],
  ["wedge-always-accepted", "numpy/samplers/normal", "if (isUnderCurve(bits, layer, x))", "if (bits.random() < 1)"],
  ["choice-population-threshold", "numpy/samplers/choice", "count > 10_000", "count >= 10_000"],
  ["choice-size-threshold", "numpy/samplers/choice", "size > Math.floor", "size >= Math.floor"],
  ["choice-one-cutoff", "numpy/samplers/choice", "shuffle ? 50 : 20", "50"],
  ["choice-one-pick-a-round", "numpy/samplers/choice", "size - found.size", "1"],
  ["choice-totals-not-scaled", "numpy/samplers/choice", "total / sum", "total"],
];

const cpython: Patch[] = [
  ...shuffling,
  ...twisterCopies,
  [
    "plain-modulo",
    "twister/python-integers",
    "value = smallBits(engine, length)",
    "value = engine.nextUint32() % count",
  ],
  ["bit-length-of-largest", "twister/python-integers", "32 - Math.clz32(count) :", "32 - Math.clz32(count - 1) :"],
  ["low-bits-kept", "twister/python-integers", ">>> (32 - count)", "% 2 ** count"],
  ["text-seed-is-hash-alone", "twister/python-random", "bytesToHex(bytes)", '""'],
  ["sample-pool-threshold", "twister/python-sampling", "count > largestPool", "count >= largestPool"],
  ["sample-fixed-pool", "twister/python-sampling", "return 21 + table", "return 21"],
];

const mt19937: Patch[] = [
  ...lemire32,
  ...twisterCopies,
  ["seed-wraps", "twister/mt19937", " && value < 2 ** 32", ""],
  ["signed-shift-in-seeding", "twister/seeding", "word ^ (word >>> 30)", "word ^ (word >> 30)"],
  ["seed-seq-short-rounds", "twister/seeding", "values.length + 1", "values.length"],
  ["wide-range-not-rejected", "twister/mt19937", "if (value <= max) return value", "return value % (max + 1n)"],
];

export default Object.entries({ numpy, cpython, mt19937 }).flatMap(([profile, patches]) =>
  patches.map(([name, file, find, replace]) => ({
    name,
    profile,
    file: `packages/random/src/${file}.ts`,
    find,
    replace,
  })),
) satisfies Mutant[];
