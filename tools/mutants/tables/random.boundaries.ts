import { mutantsOf, type Patch } from "../patches.js";

const kahanTotals = "const next = total + (weight - lost); lost = next - total - (weight - lost); total = next;";
const compensatedTotals: Patch = [
  "running-totals-compensated",
  "return weights.map((weight) => {\n    total += weight;",
  `let lost = 0; return weights.map((weight) => { ${kahanTotals}`,
];
const zeroRejected: Patch = [
  "threshold-of-a-power-of-two",
  "low >= count || low >= 2 ** 32 % count",
  "low >= ((2 ** 32 - 1) % count) + 1",
];

export default [
  ...mutantsOf("numpy", {
    "random/src/weights": [compensatedTotals],
    "random/src/lemire": [zeroRejected],
    "random/src/numpy/seed-sequence": [
      [
        "seed-of-at-most-4300-digits",
        "isInteger(value) && value >= 0",
        "isInteger(value) && value >= 0 && value < 10n ** 4300n",
      ],
      [
        "spawn-key-saved-in-64-bits",
        "this.spawnKey.map(String)",
        "this.spawnKey.map((item) => String(BigInt.asUintN(64, BigInt(item))))",
      ],
      ["seed-saved-in-256-bits", "String(this.entropy)", "String(BigInt.asUintN(256, BigInt(this.entropy)))"],

      ["children-counted-in-one-byte", "this.#childrenSpawned++]", "this.#childrenSpawned++ & 0xff]"],
    ],
    "random/src/numpy/saved-rng": [["half-of-0-as-none", "has_uint32 === 1;", "has_uint32 === 1 && uinteger !== 0;"]],
    "random/src/numpy/samplers/integers": [
      [
        "mask-of-16-bits",
        "const mask = -1 >>> Math.clz32(max);",
        "let mask = max; for (const shift of [1, 2, 4, 8]) mask |= mask >>> shift;",
      ],
      ["bounds-cut-to-64-bits", "BigInt(high) - BigInt(low)", "BigInt(high) % 2n ** 64n - BigInt(low)"],
    ],
    "random/src/numpy/samplers/normal": [
      ["wedge-accepts-equal-sides", "floor < Math.exp", "floor <= Math.exp"],
      ["wedge-in-binary32", "< Math.exp(-0.5 * x * x)", "< Math.fround(Math.exp(-0.5 * x * x))"],
      ["tail-accepts-equal-sides", "y + y > x * x", "y + y >= x * x"],
      ["tail-tested-in-binary32", "y + y > x * x", "Math.fround(y + y) > Math.fround(x * x)"],
    ],
    "random/src/numpy/samplers/choice": [
      [
        "picks-compared-in-32-bits",
        "found.has(position)",
        "(count > 2 ** 32 ? [...found].some((pick) => pick >>> 0 === position >>> 0) : found.has(position))",
      ],

      ["plain-sum-of-p", "const corrected = value - lost;", "const corrected = value;"],
      ["p-summed-from-the-right", "compensatedSum(probabilities)", "compensatedSum(probabilities.toReversed())"],
      ["tolerance-without-its-ends", "<= SUM_TOLERANCE", "< SUM_TOLERANCE"],
      ["tolerance-rounded", "SUM_TOLERANCE = 2 ** -26", "SUM_TOLERANCE = 1.5e-8"],
      ["totals-times-reciprocal", "total / sum", "total * (1 / sum)"],
      [
        "draw-scaled-in-place-of-totals",
        "firstAbove(distribution, bits.random())",
        "firstAbove(totals, bits.random() * sum)",
      ],
      [
        "p-divided-before-totals",
        "totals.map((total) => total / sum)",
        "runningTotals(probabilities.map((each) => each / sum))",
      ],
      ["subnormal-p-as-0", "probability > 0", "probability > 1e-300"],
      ["cutoff-rounded", "Math.floor(count /", "Math.round(count /"],
      ["positions-in-16-bits", "new Uint32Array(count)", "new Uint16Array(count)"],
    ],
  }),
  ...mutantsOf("cpython", {
    "random/src/weights": [compensatedTotals],
    "random/src/twister/python-sampling": [
      ["position-cast-to-int", "Math.floor(fraction(engine) * count)", "(fraction(engine) * count) | 0"],
      [
        "position-from-exact-product",
        "Math.floor(fraction(engine) * count)",
        "Number((BigInt(fraction(engine) * 2 ** 53) * BigInt(count)) >> 53n)",
      ],
      [
        "totals-divided",
        "firstAbove(totals, fraction(engine) * sum)",
        "firstAbove(totals.map((total) => total / sum), fraction(engine))",
      ],
      ["pool-table-stops-growing", "while (table < 3 * size)", "while (table < 3 * size && table < 256)"],
    ],
    "random/src/twister/python-integers": [
      [
        "long-bound-compared-as-float",
        "bigBits(engine, length);\n    if (value < count)",
        "bigBits(engine, length);\n    if (Number(value) < Number(count))",
      ],
    ],
    "random/src/twister/python-random": [
      ["text-normalised", "utf8ToBytes(seed)", "utf8ToBytes(seed.normalize())"],
      ["text-in-lower-case", "utf8ToBytes(seed)", "utf8ToBytes(seed.toLowerCase())"],
    ],
  }),
  ...mutantsOf("mt19937", {
    "random/src/lemire": [zeroRejected],
    "random/src/twister/mt19937": [
      ["bound-of-wide-range-rejected", "value <= max", "value < max"],
      ["wide-range-compared-as-float", "value <= max", "Number(value) <= Number(max)"],
      ["bounds-compared-as-floats", "if (min > max)", "if (Number(min) > Number(max))"],
    ],
  }),
];
