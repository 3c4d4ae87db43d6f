// Rules numpy-distributions-11 and numpy-distributions-12. For small means: Knuth, "The art of computer programming",
// section 3.4.1. Otherwise PTRS, from Hörmann, "The transformed rejection method for generating Poisson random
// variables" (1993).
import { checkFinite } from "../../checks.js";
import { nearestLog } from "../../nearest-log.js";
import type { BitGenerator } from "../bit-generator.js";
import { outOfRange } from "./parameters.js";

/** Past this, the last place of a logarithm decides so many draws that NumPy's values depend on its C library. */
const MAX_MEAN = 1e10;

/** Stirling's series for the log-gamma function: B(2i) / (2i (2i - 1)), from i = 10 down to 1. */
const STIRLING = [
  -174611 / 125400,
  43867 / 244188,
  -3617 / 122400,
  1 / 156,
  -691 / 360360,
  1 / 1188,
  -1 / 1680,
  1 / 1260,
  -1 / 360,
  1 / 12,
];
const HALF_LOG_TWO_PI = 0.9189385332046727;

type Log = (value: number) => number;

function logFactorial(k: number, log: Log): number {
  if (k < 2) return 0;
  // The series is accurate from 7 up, so a smaller argument starts there and comes down by the recurrence.
  const x = Math.max(k + 1, 7);
  const inverseSquare = (1 / x) * (1 / x);
  let series = 0;
  for (let term = 0; term < STIRLING.length; term++) series = series * inverseSquare + (STIRLING[term] as number);
  let result = series / x + HALF_LOG_TWO_PI + (x - 0.5) * log(x) - x;
  for (let factor = 6; factor > k; factor--) result -= log(factor);
  return result;
}

function byProducts(bits: BitGenerator, mean: number): () => number {
  const floor = Math.exp(-mean);
  return () => {
    let count = 0;
    for (let product = bits.random(); product > floor; product *= bits.random()) count++;
    return count;
  };
}

function byTransformedRejection(bits: BitGenerator, mean: number): () => number {
  const b = 0.931 + 2.53 * Math.sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  const squeeze = 0.9277 - 3.6224 / (b - 2);
  const logScale = Math.log(1.1239 + 1.1328 / (b - 3.4));
  const logMean = Math.log(mean);

  function isUnderMass(height: number, k: number): boolean {
    const logMass = -mean + k * logMean - logFactorial(k, Math.log);
    // The terms are large and nearly cancel, so the host's error in a logarithm could turn a close comparison.
    if (Math.abs(height - logMass) > k * 2 ** -44) return height <= logMass;
    return height <= -mean + k * nearestLog(mean) - logFactorial(k, nearestLog);
  }

  return () => {
    for (;;) {
      const u = bits.random() - 0.5;
      const v = bits.random();
      const edge = 0.5 - Math.abs(u);
      const k = Math.floor(((2 * a) / edge + b) * u + mean + 0.43);
      if (edge >= 0.07 && v <= squeeze) return k;
      if (k < 0 || (edge < 0.013 && v > edge)) continue;
      if (isUnderMass(Math.log(v) + logScale - Math.log(a / (edge * edge) + b), k)) return k;
    }
  };
}

/** Checks the mean and returns a function that draws. */
export function poissonSampler(bits: BitGenerator, mean: number): () => number {
  checkFinite(mean, "lam");
  if (mean < 0) throw outOfRange("lam", mean, "It cannot be negative.");
  if (mean > MAX_MEAN) {
    const fix = "Above 1e10, NumPy's own draws depend on its platform. Round normal(lam, Math.sqrt(lam)) instead.";
    throw outOfRange("lam", mean, fix);
  }
  if (mean === 0) return () => 0;
  return mean < 10 ? byProducts(bits, mean) : byTransformedRejection(bits, mean);
}
