// The positions that CPython's `choices` and `sample` pick.
import { checkOptionNames, checkSize, repeat } from "../checks.js";
import { streamError } from "../errors.js";
import { checkEnough, checkNotEmpty, type Items } from "../items.js";
import { checkedWeights, firstAbove, runningTotals } from "../weights.js";
import { smallBelow } from "./python-integers.js";
import type { Twister } from "./twister.js";

/** The keyword arguments of Python's `choices`. */
export interface ChoicesOptions {
  /** Each item's weight, on any scale. */
  weights?: Items<number>;
  /** The running totals of the weights. Pass either these or `weights`. */
  cumWeights?: Items<number>;
  /** How many items to pick. 1 by default. */
  k?: number;
}

/** 53 bits from two words. */
export function fraction(engine: Twister): number {
  return ((engine.nextUint32() >>> 5) * 2 ** 26 + (engine.nextUint32() >>> 6)) * 2 ** -53;
}

function checkedTotals({ weights, cumWeights }: ChoicesOptions, count: number): number[] | undefined {
  if (cumWeights === undefined) {
    return weights === undefined ? undefined : runningTotals(checkedWeights(weights, count, "weights"));
  }
  if (weights !== undefined) throw streamError("invalid-weights", "Pass weights or cumWeights, not both.");
  const totals = checkedWeights(cumWeights, count, "cumWeights");
  const drop = totals.findIndex((total, index) => total < (totals[index - 1] ?? 0));
  if (drop === -1) return totals;
  throw streamError(
    "invalid-weights",
    `cumWeights decreases at position ${drop}. Pass running totals, or use weights.`,
  );
}

export function withReplacement(engine: Twister, count: number, options: ChoicesOptions): number[] {
  checkOptionNames(options, ["weights", "cumWeights", "k"], "choices");
  const { k = 1 } = options;
  if (checkSize(k, "k") > 0) checkNotEmpty(count);
  const totals = checkedTotals(options, count);
  if (!totals) return repeat(k, () => Math.floor(fraction(engine) * count));
  const sum = totals.at(-1) ?? 0;
  if (sum === 0 || !Number.isFinite(sum)) {
    throw streamError("invalid-weights", `The weights add up to ${sum}. Their sum must be finite and above 0.`);
  }
  return repeat(k, () => firstAbove(totals, fraction(engine) * sum));
}

/** The largest population that CPython copies to sample from. It tracks picks from a larger one in a set. */
function largestPool(size: number): number {
  if (size <= 5) return 21;
  let table = 4;
  while (table < 3 * size) table *= 4;
  return 21 + table;
}

export function withoutReplacement(engine: Twister, count: number, size: number): number[] {
  checkEnough(count, checkSize(size, "k"));
  if (count > largestPool(size)) {
    const picked = new Set<number>();
    while (picked.size < size) picked.add(smallBelow(engine, count));
    return [...picked];
  }
  const pool = new Uint32Array(count).map((_, position) => position);
  return repeat(size, (taken) => {
    const slot = smallBelow(engine, count - taken);
    const position = pool[slot] as number;
    pool[slot] = pool[count - taken - 1] as number;
    return position;
  });
}
