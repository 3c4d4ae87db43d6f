// Rules numpy-10 and numpy-13, NumPy's two ways to a bounded integer. `integers` and `choice` follow Lemire, "Fast
// random integer generation in an interval" (2019), and `shuffle` masks.
import { describe } from "@seedpath/core/internal";
import { checkInt64Range, checkInteger, emptyRange, type Integer } from "../../checks.js";
import { below32, below64 } from "../../lemire.js";
import type { BitGenerator } from "../bit-generator.js";

/** From 0 to `count` - 1. A range of one value draws nothing, and one that fits 32 bits draws half a word. */
export function below(bits: BitGenerator, count: number): number {
  if (count === 1) return 0;
  return count <= 2 ** 32 ? below32(bits, count) : Number(below64(bits, BigInt(count)));
}

/** From 0 to `max`, which is from 1 to 2^32 - 1. */
export function maskedUpTo(bits: Pick<BitGenerator, "nextUint32">, max: number): number {
  const mask = -1 >>> Math.clz32(max);
  for (;;) {
    const value = (bits.nextUint32() & mask) >>> 0;
    if (value <= max) return value;
  }
}

/** Checks the bounds and returns a function that draws between them: bigints if either bound is one. */
export function integerSampler(bits: BitGenerator, low: unknown, high: unknown, endpoint: boolean): () => Integer {
  checkInteger(low, "The lower bound");
  checkInteger(high, "The upper bound");
  const count = BigInt(high) - BigInt(low) + (endpoint ? 1n : 0n);
  if (count < 1n) throw emptyRange(`from ${describe(low)} ${endpoint ? "to" : "to below"} ${describe(high)}`);
  const first = BigInt(low);
  checkInt64Range(first, first + count - 1n);
  const fitsHalfWord = count <= 2 ** 32;
  const smallCount = Number(count);
  const big = (): bigint => first + (fitsHalfWord ? BigInt(below(bits, smallCount)) : below64(bits, count));
  if (typeof low === "bigint" || typeof high === "bigint") return big;
  return fitsHalfWord ? () => low + below(bits, smallCount) : () => Number(big());
}
