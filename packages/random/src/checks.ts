// Every method checks all its input before its first draw, so a refusal leaves the stream where it was.
import { StreamError, show } from "./errors.js";

/** A safe integer or a bigint. */
export type Integer = number | bigint;

/** The longest array that a call builds: the most that V8 lets a `Set` hold. */
const MAX_SIZE = 2 ** 24;

export const isInteger = (value: unknown): value is Integer => Number.isSafeInteger(value) || typeof value === "bigint";

export const isUint32 = (value: unknown): value is number => typeof value === "number" && value >>> 0 === value;

export function checkInteger(value: unknown, name: string): asserts value is Integer {
  if (isInteger(value)) return;
  throw new StreamError("invalid-range", `${name} is ${show(value)}. Pass a safe integer or a bigint.`);
}

export function checkFinite(value: unknown, name: string): void {
  if (!Number.isFinite(value))
    throw new StreamError("invalid-range", `${name} is ${show(value)}. Pass a finite number.`);
}

/** The width of a range of floats, which can overflow though both ends are finite. */
export function checkedWidth(from: number, to: number): number {
  checkFinite(from, "The first bound");
  checkFinite(to, "The second bound");
  checkFinite(to - from, "The distance between the bounds");
  return to - from;
}

export function emptyRange(description: string): StreamError {
  return new StreamError("invalid-range", `There is nothing to draw ${description}: the range is empty.`);
}

/** Both ends are included. */
export function checkInt64Range(min: bigint, max: bigint): void {
  if (min >= -(2n ** 63n) && max < 2n ** 63n) return;
  const mend = "Keep it within int64, from -2^63 to 2^63 - 1.";
  throw new StreamError("invalid-range", `The range from ${show(min)} to ${show(max)} is too wide. ${mend}`);
}

export function checkSize(value: unknown, name: string): number {
  if (isUint32(value) && value <= MAX_SIZE) return value;
  throw new StreamError("invalid-size", `${name} is ${show(value)}. Pass an integer from 0 to ${MAX_SIZE}.`);
}

/** The results of `size` calls, in order. */
export function repeat<T>(size: number, draw: (index: number) => T): T[] {
  const results = new Array<T>(checkSize(size, "The size"));
  for (let index = 0; index < size; index++) results[index] = draw(index);
  return results;
}

/** A misspelled option would silently give other numbers. */
export function checkOptionNames(options: unknown, names: readonly string[], method: string): void {
  if (Object.prototype.toString.call(options) !== "[object Object]") {
    throw new StreamError(
      "invalid-options",
      `${method} takes options as { ${names.join(", ")} }, not ${show(options)}.`,
    );
  }
  const unknown = Object.keys(options as object).find((key) => !names.includes(key));
  if (unknown === undefined) return;
  throw new StreamError("invalid-options", `${method} has no option ${show(unknown)}. It takes ${names.join(", ")}.`);
}

export function checkBoolean(value: unknown, name: string): void {
  if (typeof value === "boolean") return;
  throw new StreamError("invalid-options", `The option ${name} must be true or false, not ${show(value)}.`);
}

/** For arguments that a peer has and we do not. JavaScript would drop them, and draw other numbers than the peer. */
export function checkNoMore(extra: unknown, method: string, mend: string): void {
  if (extra !== undefined) throw new StreamError("invalid-options", `${method} got one argument too many. ${mend}`);
}
