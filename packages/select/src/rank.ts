import type { GlobalSeed } from "@seedpath/core";
import { netstring, schemes } from "@seedpath/core/internal";

/** Gives the function from a key to its rank, by rule select-1. The parts that all keys share are written once. */
export function rankerOf(seed: GlobalSeed, name: string): (key: string) => number {
  const before = netstring(String(seed));
  const after = netstring("") + netstring(name);
  return (key) => schemes.wide.seed(before + netstring(key) + after);
}

export function freshSeed(): bigint {
  return crypto.getRandomValues(new BigUint64Array(1))[0] as bigint;
}
