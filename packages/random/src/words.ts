// Integers as lists of 32-bit words, least significant first. Long ones go through hex, which takes linear time.
import type { Integer } from "./checks.js";

/** At least one word, and no leading zero words. The value must not be negative. */
export function toWords(value: Integer): number[] {
  if (typeof value === "number") return value < 2 ** 32 ? [value] : [value >>> 0, Math.floor(value / 2 ** 32)];
  const hex = value.toString(16);
  const words: number[] = [];
  for (let end = hex.length; end > 0; end -= 8) words.push(Number.parseInt(hex.slice(Math.max(0, end - 8), end), 16));
  return words;
}

export function fromWords(words: ArrayLike<number>): bigint {
  const digits = Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, "0"));
  return BigInt(`0x0${digits.reverse().join("")}`);
}

export const joinWords = (low: number, high: number): bigint => (BigInt(high >>> 0) << 32n) | BigInt(low >>> 0);

/**
 * The high word of `a * b`, given its low word, all unsigned. The float product is off by at most 2^11, which rounding
 * to a multiple of 2^32 removes.
 */
export const highWord = (a: number, b: number, low: number): number => ((a * b - low) * 2 ** -32 + 0.5) >>> 0;

/** 128 bits from the operating system. */
export const freshEntropy = (): bigint => fromWords(crypto.getRandomValues(new Uint32Array(4)));
