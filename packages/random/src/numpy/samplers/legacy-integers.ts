// Rule numpy-legacy-3: bounded integers by masking, drawn again until they are in range.
import { describe } from "@seedpath/core/internal";
import { checkInt64Range, checkInteger, emptyRange, type Integer } from "../../checks.js";
import { joinWords } from "../../words.js";
import type { BitGenerator } from "../bit-generator.js";
import { maskedUpTo } from "./integers.js";

type Words = Pick<BitGenerator, "nextUint32">;

/** From 0 to `max`, which is from 2^32 to 2^64 - 1. The first word of each pair is the high one. */
function wideUpTo(bits: Words, max: bigint): bigint {
  const mask = -1 >>> Math.clz32(Number(max >> 32n));
  for (;;) {
    const high = bits.nextUint32() & mask;
    const value = joinWords(bits.nextUint32(), high);
    if (value <= max) return value;
  }
}

/** From 0 to a safe `max`. A range of one value draws nothing. */
export function legacyUpTo(bits: Words, max: number): number {
  if (max === 0) return 0;
  return max < 2 ** 32 ? maskedUpTo(bits, max) : Number(wideUpTo(bits, BigInt(max)));
}

/** Checks the bounds and returns a function that draws from `low` to below `high`: bigints if either bound is one. */
export function legacyIntegerSampler(bits: Words, low: unknown, high: unknown): () => Integer {
  checkInteger(low, "The lower bound");
  checkInteger(high, "The upper bound");
  if (low >= high) throw emptyRange(`from ${describe(low)} to below ${describe(high)}`);
  const plain = typeof low === "number" && typeof high === "number";
  if (plain && high - low <= 2 ** 32) return () => low + legacyUpTo(bits, high - low - 1);
  const first = BigInt(low);
  const max = BigInt(high) - 1n - first;
  checkInt64Range(first, first + max);
  const big = (): bigint => first + (max < 2 ** 32 ? BigInt(legacyUpTo(bits, Number(max))) : wideUpTo(bits, max));
  return plain ? () => Number(big()) : big;
}
