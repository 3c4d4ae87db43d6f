import { describe } from "@seedpath/core/internal";
import { streamError } from "./errors.js";
import { type Items, isList } from "./items.js";

/** A copy of one finite, non-negative weight per item. */
export function checkedWeights(weights: Items<number>, count: number, name: string): number[] {
  if (!isList(weights) || weights.length !== count) {
    const found = isList(weights) ? `has ${weights.length} entries` : `is ${describe(weights)}`;
    throw streamError("invalid-weights", `${name} ${found}. Pass one number for each of the ${count} items.`);
  }
  const copy = Array.from(weights);
  const bad = copy.findIndex((weight) => !(Number.isFinite(weight) && weight >= 0));
  if (bad === -1) return copy;
  throw streamError("invalid-weights", `${name}[${bad}] is ${describe(copy[bad])}. Pass a finite number from 0 up.`);
}

export function runningTotals(weights: number[]): number[] {
  let total = 0;
  return weights.map((weight) => {
    total += weight;
    return total;
  });
}

/** The first position whose total exceeds `value`, or the last position. An item of weight 0 is passed over. */
export function firstAbove(totals: number[], value: number): number {
  let low = 0;
  let high = totals.length - 1;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (value < (totals[middle] as number)) high = middle;
    else low = middle + 1;
  }
  return low;
}
