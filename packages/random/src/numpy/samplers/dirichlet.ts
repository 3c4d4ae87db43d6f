// Rules numpy-distributions-9 and numpy-distributions-10. Both methods are in Devroye, "Non-uniform random variate
// generation" (1986), chapter 11.
import { checkSize } from "../../checks.js";
import { type Items, isList } from "../../items.js";
import { runningTotals } from "../../weights.js";
import type { BitGenerator } from "../bit-generator.js";
import { beta } from "./beta.js";
import { standardGamma } from "./gamma.js";
import { outOfRange } from "./parameters.js";

function checkedShapes(alpha: Items<number>): number[] {
  if (!isList(alpha)) throw outOfRange("alpha", alpha, "Pass an array of numbers.");
  checkSize(alpha.length, "The length of alpha");
  const shapes = Array.from(alpha);
  const bad = shapes.findIndex((shape) => !(Number.isFinite(shape) && shape >= 0));
  if (bad !== -1) throw outOfRange(`alpha[${bad}]`, shapes[bad], "Pass a finite number from 0 up.");
  // Adding 0 turns -0 into 0. Its reciprocal would otherwise keep the beta sampler rejecting for ever.
  return shapes.map((shape) => shape + 0);
}

function normalisedGammas(bits: BitGenerator, shapes: number[]): number[] {
  const shares = new Array<number>(shapes.length);
  let sum = 0;
  for (let index = 0; index < shapes.length; index++) {
    const value = standardGamma(bits, shapes[index] as number);
    shares[index] = value;
    sum += value;
  }
  const inverse = 1 / sum;
  for (let index = 0; index < shares.length; index++) shares[index] = (shares[index] as number) * inverse;
  return shares;
}

/** `tails[i]` is the sum of the shapes from position i on. */
function brokenStick(bits: BitGenerator, shapes: number[], tails: number[]): number[] {
  const shares = new Array<number>(shapes.length);
  for (let index = 0; index < shares.length; index++) shares[index] = 0;
  if (!tails[0]) return shares;
  let rest = 1;
  for (let index = 0; index < shapes.length - 1 && tails[index] !== 0; index++) {
    const part = beta(bits, shapes[index] as number, tails[index + 1] as number);
    shares[index] = rest * part;
    rest *= 1 - part;
  }
  shares[shapes.length - 1] = rest;
  return shares;
}

/** Checks the shapes and returns a function that draws. */
export function dirichletSampler(bits: BitGenerator, alpha: Items<number>): () => number[] {
  const shapes = checkedShapes(alpha);
  // Gamma values of small shapes can all round to 0, which would leave nothing to divide by.
  if (shapes.some((shape) => shape >= 0.1)) return () => normalisedGammas(bits, shapes);
  const tails = runningTotals(shapes.toReversed()).reverse();
  return () => brokenStick(bits, shapes, tails);
}
