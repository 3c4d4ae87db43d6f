// Mistakes in NumPy's distributions and in RandomState.
import type { Mutant } from "../mutant.js";

/** The mistake, the file under packages/random/src/numpy, the text to find and its replacement. */
type Patch = [name: string, file: string, find: string, replace: string];

const numpy: Patch[] = [
  ["tail-start-of-eight-digits", "samplers/normal", "return TAIL_START + x", "return 3.65415289 + x"],
  ["tail-factor-of-twelve-digits", "samplers/normal", "0.2736612373297583", "0.273661237330"],
  ["tail-rejects-nothing", "samplers/normal", "y + y > x * x", "y >= 0"],
];

const distributions: Patch[] = [
  ["standard-normal-loses-negative-zero", "rng", "this.#normal(-0, 1,", "this.#normal(0, 1,"],
  ["exponential-limit-off-by-one", "samplers/exponential", "magnitude < (LIMITS", "magnitude <= (LIMITS"],
  ["exponential-tail-of-twelve-digits", "samplers/exponential", "7.69711747013105", "7.69711747013"],
  ["exponential-tail-of-u", "samplers/exponential", "Math.log1p(-bits.random())", "Math.log(bits.random())"],
  ["exponential-wedge-in-binary32", "samplers/exponential", "Math.exp(-x)", "Math.fround(Math.exp(-x))"],
  ["gamma-1-not-exponential", "samplers/gamma", "shape > 1", "shape >= 1"],
  ["gamma-0-draws", "samplers/gamma", "shape === 0 ? 0 : ", ""],
  ["gamma-draws-for-negative-root", "samplers/gamma", "if (root <= 0) continue;", ""],
  ["gamma-squeeze-too-wide", "samplers/gamma", "0.0331", "0.033"],
  ["gamma-tail-without-excess", "samplers/gamma", "allowance + excess", "allowance"],
  ["beta-1-by-gammas", "samplers/beta", "a <= 1 && b <= 1", "a < 1 && b < 1"],
  ["beta-one-tiny-shape", "samplers/beta", "a < TINY_SHAPE && b", "a < TINY_SHAPE || b"],
  ["beta-other-tiny-shape", "samplers/beta", "3e-103", "1e-103"],
  ["beta-takes-two-zeros", "samplers/beta", " || u + v === 0", ""],
  ["beta-logs-only-for-two-zeros", "samplers/beta", "x > 0 && y > 0", "x + y > 0"],
  ["dirichlet-threshold", "samplers/dirichlet", "shape >= 0.1", "shape > 0.1"],
  ["dirichlet-draws-past-zeros", "samplers/dirichlet", " && tails[index] !== 0", ""],
  ["dirichlet-of-zeros", "samplers/dirichlet", "!tails[0]", "shapes.length === 0"],
  ["poisson-0-draws", "samplers/poisson", "if (mean === 0) return () => 0;", ""],
  ["poisson-threshold", "samplers/poisson", "mean < 10 ?", "mean <= 10 ?"],
  ["poisson-squeeze", "samplers/poisson", "0.9277", "0.9377"],
  ["poisson-scale", "samplers/poisson", "1.1328", "1.1329"],
  ["poisson-series-for-small-counts", "samplers/poisson", "1 / 12,", "0.08333,"],
  ["poisson-host-logarithm", "samplers/poisson", "> k * 2 ** -44", ">= 0"],
  ["binomial-threshold", "samplers/binomial", "n * p <= 30", "n * p < 30"],
  ["binomial-half-reflected", "samplers/binomial", "p <= 0.5", "p < 0.5"],
  [
    "binomial-1-draws-nothing",
    "samplers/binomial",
    "n === 0 || p === 0) return () => 0",
    "!n || !(p % 1)) return () => n * p",
  ],
  ["binomial-log-of-q", "samplers/binomial", "Math.log1p(-p)", "Math.log(q)"],
  ["binomial-search-without-bound", "samplers/binomial", "x <= bound", "x <= n"],
  ["binomial-bound-off-by-one", "samplers/binomial", "x <= bound", "x + 1 <= bound"],
  ["binomial-true-stirling", "samplers/binomial", "(13680 -", "(13860 -"],
  [
    "binomial-true-signs",
    "samplers/binomial",
    "+ stirlingTerm(x1) + stirlingTerm(w)",
    "- stirlingTerm(x1) - stirlingTerm(w)",
  ],
  ["binomial-recurrence-to-19", "samplers/binomial", "k <= 20", "k < 20"],
  ["binomial-recurrence-to-21", "samplers/binomial", "k <= 20", "k <= 21"],
  ["binomial-stirling-far-out", "samplers/binomial", " || k >= variance / 2 - 1", ""],
  [
    "bytes-0-draws-nothing",
    "samplers/bytes",
    "let word = bits.nextUint32()",
    "let word = target.length && bits.nextUint32()",
  ],
  ["bytes-big-endian", "samplers/bytes", "8 * (index % 4)", "24 - 8 * (index % 4)"],
  ["bulk-bytes-skip-half-output", "fills", "if (bits.hasSpare)", "if (false)"],
  ["bulk-bytes-to-the-end", "fills", "chunk.length < length", "chunk.length <= length"],
  ["negative-zero-accepted", "samplers/parameters", "value < 0 || Object.is(value, -0)", "value < 0"],
];

const legacy: Patch[] = [
  [
    "integer-seeded-as-list",
    "legacy-bits",
    'stateFromWord(seedWord(seed, "The seed"))',
    'stateFromKey([seedWord(seed, "")])',
  ],
  ["seed-wraps", "legacy-bits", " && value < 2 ** 32", ""],
  ["one-value-draws", "samplers/legacy-integers", "if (max === 0) return 0;", ""],
  ["wide-maximum-rejected", "samplers/legacy-integers", "value <= max", "value < max"],
  ["pair-in-other-order", "samplers/legacy-normal", "[factor * y, factor * x]", "[factor * x, factor * y]"],
  ["origin-accepted", "samplers/legacy-normal", " || square === 0", ""],
  ["circle-accepted", "samplers/legacy-normal", "square >= 1", "square > 1"],
  ["waiting-zero-dropped", "random-state", "this.#gauss === null ?", "!this.#gauss ?"],
  ["clone-loses-normal", "random-state", "clone(), this.#gauss,", "clone(), null,"],
  ["restore-loses-normal", "random-state", "restore(saved), gauss,", "restore(saved), null,"],
  ["no-shuffle-for-no-picks", "samplers/legacy-choice", "maskedShuffle(bits,", "if (size > 0) maskedShuffle(bits,"],
  ["picks-from-the-end", "samplers/legacy-choice", "subarray(0, size)", "subarray(count - size)"],
];

const byProfile = { numpy, "numpy-distributions": distributions, "numpy-legacy": legacy };

export default Object.entries(byProfile).flatMap(([profile, patches]) =>
  patches.map(([name, file, find, replace]) => ({
    name,
    profile,
    file: `packages/random/src/numpy/${file}.ts`,
    find,
    replace,
  })),
) satisfies Mutant[];
