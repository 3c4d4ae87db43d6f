// Daniel Lemire's unbiased bounded integers, which NumPy and libstdc++ both use.
import { highWord } from "./words.js";

/** A draw from 0 to `count` - 1, for a count from 1 to 2^32. */
export function below32(source: { nextUint32(): number }, count: number): number {
  if (count === 2 ** 32) return source.nextUint32();
  for (;;) {
    const word = source.nextUint32();
    const low = Math.imul(word, count) >>> 0;
    // The threshold is below `count`, so the first test lets nearly every draw skip the division.
    if (low >= count || low >= 2 ** 32 % count) return highWord(word, count, low);
  }
}

/** A draw from 0 to `count` - 1, for a count from 1 to 2^64. */
export function below64(source: { nextUint64(): bigint }, count: bigint): bigint {
  for (;;) {
    const product = source.nextUint64() * count;
    const low = BigInt.asUintN(64, product);
    if (low >= count || low >= 2n ** 64n % count) return product >> 64n;
  }
}
