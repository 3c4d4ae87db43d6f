// Rules numpy-distributions-13 and numpy-distributions-14. The algorithms BINV and BTPE of Kachitvichyanukul and
// Schmeiser, "Binomial random variate generation" (1988), whose names the variables have.
import type { BitGenerator } from "../bit-generator.js";
import { outOfRange } from "./parameters.js";

function byInversion(bits: BitGenerator, n: number, p: number): () => number {
  const q = 1 - p;
  const massOfZero = Math.exp(n * Math.log1p(-p));
  const bound = Math.min(n, n * p + 10 * Math.sqrt(n * p * q + 1));
  return () => {
    // Rounding can make the probabilities add up to less than 1, and then the search starts again.
    for (;;) {
      let u = bits.random();
      for (let x = 0, mass = massOfZero; x <= bound; x++) {
        if (u <= mass) return x;
        u -= mass;
        mass = ((n - x) * p * mass) / ((x + 1) * q);
      }
    }
  };
}

/** The mass at y over the mass at the mode m, by the recurrence between neighbours. */
function massRatio(n: number, p: number, m: number, y: number): number {
  const s = p / (1 - p);
  const a = s * (n + 1);
  let ratio = 1;
  for (let i = m + 1; i <= y; i++) ratio *= a / i - s;
  for (let i = y + 1; i <= m; i++) ratio /= a / i - s;
  return ratio;
}

/** Stirling's series has 13860 here. NumPy has 13680, and its values are the ones to match. */
function stirlingTerm(x: number): number {
  const square = x * x;
  return (13680 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320;
}

/** The logarithm of `massRatio`, by Stirling's formula. */
function logMassRatio(n: number, p: number, m: number, y: number): number {
  const [x1, f1, z, w] = [y + 1, m + 1, n + 1 - m, n - y + 1];
  const logs =
    (m + 0.5) * Math.log(f1 / x1) + (n - m + 0.5) * Math.log(z / w) + (y - m) * Math.log((w * p) / (x1 * (1 - p)));
  return logs + stirlingTerm(f1) + stirlingTerm(z) + stirlingTerm(x1) + stirlingTerm(w);
}

function isUnderMass(n: number, p: number, m: number, y: number, v: number): boolean {
  const variance = n * p * (1 - p);
  const k = Math.abs(y - m);
  if (k <= 20 || k >= variance / 2 - 1) return v <= massRatio(n, p, m, y);
  const rho = (k / variance) * ((k * (k / 3 + 0.625) + 1 / 6) / variance + 0.5);
  const t = (-k * k) / (2 * variance);
  const height = Math.log(v);
  // The parallelograms can give a v just below 0. Its logarithm is NaN, which passes both tests for rejection.
  return height < t - rho || !(height > t + rho || height > logMassRatio(n, p, m, y));
}

const decay = (a: number): number => a * (1 + a / 2);

/** Rejection from a triangle, two parallelograms and two exponential tails. */
function byRejection(bits: BitGenerator, n: number, p: number): () => number {
  const q = 1 - p;
  const fm = n * p + p;
  const m = Math.floor(fm);
  const p1 = Math.floor(2.195 * Math.sqrt(n * p * q) - 4.6 * q) + 0.5;
  const xm = m + 0.5;
  const xl = xm - p1;
  const xr = xm + p1;
  const c = 0.134 + 20.5 / (15.3 + m);
  const leftRate = decay((fm - xl) / (fm - xl * p));
  const rightRate = decay((xr - fm) / (xr * q));
  const p2 = p1 * (1 + 2 * c);
  const p3 = p2 + c / leftRate;
  const p4 = p3 + c / rightRate;
  return () => {
    for (;;) {
      const u = bits.random() * p4;
      const v = bits.random();
      if (u <= p1) return Math.floor(xm - p1 * v + u);
      if (u <= p2) {
        const x = xl + (u - p1) / c;
        const height = v * c + 1 - Math.abs(m - x + 0.5) / p1;
        if (height <= 1 && isUnderMass(n, p, m, Math.floor(x), height)) return Math.floor(x);
      } else if (u <= p3) {
        const y = Math.floor(xl + Math.log(v) / leftRate);
        if (y >= 0 && isUnderMass(n, p, m, y, v * (u - p2) * leftRate)) return y;
      } else {
        const y = Math.floor(xr - Math.log(v) / rightRate);
        if (y <= n && isUnderMass(n, p, m, y, v * (u - p3) * rightRate)) return y;
      }
    }
  };
}

function upToHalf(bits: BitGenerator, n: number, p: number): () => number {
  return n * p <= 30 ? byInversion(bits, n, p) : byRejection(bits, n, p);
}

/** Checks the parameters and returns a function that draws. */
export function binomialSampler(bits: BitGenerator, n: number, p: number): () => number {
  if (!(Number.isSafeInteger(n) && n >= 0))
    throw outOfRange("n", n, "Pass an integer from 0 to 2^53 - 1, not a bigint.");
  if (!(typeof p === "number" && p >= 0 && p <= 1)) throw outOfRange("p", p, "Pass a number from 0 to 1.");
  if (n === 0 || p === 0) return () => 0;
  if (p <= 0.5) return upToHalf(bits, n, p);
  const failures = upToHalf(bits, n, 1 - p);
  return () => n - failures();
}
