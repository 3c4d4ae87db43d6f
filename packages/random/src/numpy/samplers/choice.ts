// Rules numpy-14 to numpy-16: the positions that NumPy's `Generator.choice` picks. It has five methods, and each gives
// other values. Floyd's is from Bentley and Floyd, "A sample of brilliance" (1987).
import { checkFlag } from "@seedpath/core/internal";
import { checkOptionNames, checkSize, repeat } from "../../checks.js";
import { streamError } from "../../errors.js";
import { checkEnough, checkNotEmpty, type Items, shuffleDownTo } from "../../items.js";
import { checkedWeights, firstAbove, runningTotals } from "../../weights.js";
import type { BitGenerator } from "../bit-generator.js";
import { below } from "./integers.js";

/** The keyword arguments of NumPy's `choice`. */
export interface ChoiceOptions {
  /** Return an array of this many items instead of one item. */
  size?: number;
  /** Whether an item can be picked again. True by default. */
  replace?: boolean;
  /** Each item's probability. They must add up to 1. */
  p?: Items<number>;
  /** Whether a sample without replacement or `p` is put in random order. True by default. */
  shuffle?: boolean;
}

const SUM_TOLERANCE = 2 ** -26;

/** Kahan's summation, so that the same probabilities pass here as in NumPy. */
function compensatedSum(values: number[]): number {
  let sum = 0;
  let lost = 0;
  for (const value of values) {
    const corrected = value - lost;
    const next = sum + corrected;
    lost = next - sum - corrected;
    sum = next;
  }
  return sum;
}

export function checkedProbabilities(p: Items<number>, count: number): number[] {
  const probabilities = checkedWeights(p, count, "p");
  const sum = compensatedSum(probabilities);
  if (Math.abs(sum - 1) <= SUM_TOLERANCE) return probabilities;
  throw streamError("invalid-weights", `p adds up to ${sum}, not 1. Divide each weight by their sum.`);
}

export function weighted(bits: Pick<BitGenerator, "random">, probabilities: number[], size: number): number[] {
  const totals = runningTotals(probabilities);
  const sum = totals.at(-1) as number;
  const distribution = totals.map((total) => total / sum);
  return repeat(size, () => firstAbove(distribution, bits.random()));
}

/** Draws all that are still missing at once, keeps the new ones, and takes them out of the next round. */
export function weightedDistinct(bits: Pick<BitGenerator, "random">, probabilities: number[], size: number): number[] {
  const possible = probabilities.filter((probability) => probability > 0).length;
  if (possible < size) {
    throw streamError("invalid-weights", `Cannot take ${size} items without replacement: p allows only ${possible}.`);
  }
  const found = new Set<number>();
  while (found.size < size) {
    for (const position of weighted(bits, probabilities, size - found.size)) {
      found.add(position);
      probabilities[position] = 0;
    }
  }
  return [...found];
}

function shuffledTail(bits: BitGenerator, count: number, size: number): number[] {
  const positions = new Uint32Array(count).map((_, position) => position);
  shuffleDownTo(Math.max(count - size, 1), positions, (max) => below(bits, max + 1));
  return Array.from(positions.subarray(count - size));
}

/** Robert Floyd's sampling, whose memory does not grow with the population. */
function floyd(bits: BitGenerator, count: number, size: number): number[] {
  const found = new Set<number>();
  for (let max = count - size; max < count; max++) {
    const position = below(bits, max + 1);
    found.add(found.has(position) ? max : position);
  }
  return [...found];
}

function distinct(bits: BitGenerator, count: number, size: number, shuffle: boolean): number[] {
  if (count > 10_000 && size > Math.floor(count / (shuffle ? 50 : 20))) return shuffledTail(bits, count, size);
  const positions = floyd(bits, count, size);
  if (shuffle) shuffleDownTo(1, positions, (max) => below(bits, max + 1));
  return positions;
}

export function choosePositions(bits: BitGenerator, count: number, options: ChoiceOptions): number[] {
  checkOptionNames(options, ["size", "replace", "p", "shuffle"], "choice");
  const { size = 1, replace = true, p, shuffle = true } = options;
  checkFlag(replace, "replace");
  checkFlag(shuffle, "shuffle");
  if (checkSize(size, "The size") > 0) checkNotEmpty(count);
  if (!replace) checkEnough(count, size);
  if (p !== undefined) return (replace ? weighted : weightedDistinct)(bits, checkedProbabilities(p, count), size);
  return replace ? repeat(size, () => below(bits, count)) : distinct(bits, count, size, shuffle);
}
