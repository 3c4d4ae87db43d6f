// Every method checks all its input before its first draw, so a refusal leaves the stream where it was.
import { checkOptions, describe } from "@seedpath/core/internal";
import { streamError } from "./errors.js";

/** A safe integer or a bigint. */
export type Integer = number | bigint;

/** The longest array that a call builds: the most that V8 lets a `Set` hold. */
const MAX_SIZE = 2 ** 24;

export const isInteger = (value: unknown): value is Integer => Number.isSafeInteger(value) || typeof value === "bigint";

export const isUint32 = (value: unknown): value is number => typeof value === "number" && value >>> 0 === value;

export function checkInteger(value: unknown, name: string): asserts value is Integer {
  if (isInteger(value)) return;
  throw streamError("invalid-range", `${name} is ${describe(value)}. Pass a safe integer or a bigint.`);
}

export function checkFinite(value: unknown, name: string): asserts value is number {
  if (!Number.isFinite(value))
    throw streamError("invalid-range", `${name} is ${describe(value)}. Pass a finite number.`);
}

/** The width of a range of floats, which can overflow though both ends are finite. */
export function checkedWidth(from: number, to: number): number {
  checkFinite(from, "The first bound");
  checkFinite(to, "The second bound");
  checkFinite(to - from, "The distance between the bounds");
  return to - from;
}

export function emptyRange(description: string): Error {
  return streamError("invalid-range", `There is nothing to draw ${description}: the range is empty.`);
}

/** Both ends are included. */
export function checkInt64Range(min: bigint, max: bigint): void {
  if (min >= -(2n ** 63n) && max < 2n ** 63n) return;
  const fix = "Keep it within int64, from -2^63 to 2^63 - 1.";
  throw streamError("invalid-range", `The range from ${describe(min)} to ${describe(max)} is too wide. ${fix}`);
}

export function checkSize(value: unknown, name: string): number {
  if (isUint32(value) && value <= MAX_SIZE) return value;
  throw streamError("invalid-size", `${name} is ${describe(value)}. Pass an integer from 0 to ${MAX_SIZE}.`);
}

/** The results of `size` calls, in order. */
export function repeat<T>(size: number, draw: (index: number) => T): T[] {
  const results = new Array<T>(checkSize(size, "The size"));
  for (let index = 0; index < size; index++) results[index] = draw(index);
  return results;
}

/** A misspelled option would silently give other numbers. Only streams accept a class instance as their options. */
export function checkOptionNames(options: unknown, names: readonly string[], method: string): void {
  const isObject = Object.prototype.toString.call(options) === "[object Object]";
  checkOptions(isObject ? { ...(options as object) } : options, names, method);
}

/**
 * Refuses an argument that the original library has and we do not. JavaScript would silently drop it, and we would draw
 * different numbers from that library.
 */
export function checkNoMore(extra: unknown, method: string, fix: string): void {
  if (extra !== undefined) throw streamError("invalid-options", `${method} got one argument too many. ${fix}`);
}
