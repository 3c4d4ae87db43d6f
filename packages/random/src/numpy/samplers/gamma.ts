// Rules numpy-distributions-5 and numpy-distributions-6. From shape 1 up: Marsaglia and Tsang, "A simple method for
// generating gamma variables" (2000). Below it: rejection from an exponential power density, in Devroye, "Non-uniform
// random variate generation" (1986), chapter 7.
import type { BitGenerator } from "../bit-generator.js";
import { standardExponential } from "./exponential.js";
import { standardNormal } from "./normal.js";

function belowOne(bits: BitGenerator, shape: number): number {
  for (;;) {
    const u = bits.random();
    const allowance = standardExponential(bits);
    const inHead = u <= 1 - shape;
    const excess = inHead ? 0 : -Math.log((1 - u) / shape);
    const x = (inHead ? u : 1 - shape + shape * excess) ** (1 / shape);
    if (x <= allowance + excess) return x;
  }
}

function aboveOne(bits: BitGenerator, shape: number): number {
  const d = shape - 1 / 3;
  const c = 1 / Math.sqrt(9 * d);
  for (;;) {
    const x = standardNormal(bits);
    const root = 1 + c * x;
    if (root <= 0) continue;
    const v = root * root * root;
    const u = bits.random();
    const square = x * x;
    if (u < 1 - 0.0331 * square * square) return d * v;
    if (Math.log(u) < 0.5 * square + d * (1 - v + Math.log(v))) return d * v;
  }
}

/** A gamma value of scale 1. */
export function standardGamma(bits: BitGenerator, shape: number): number {
  if (shape > 1) return aboveOne(bits, shape);
  if (shape === 1) return standardExponential(bits);
  return shape === 0 ? 0 : belowOne(bits, shape);
}
