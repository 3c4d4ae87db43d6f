// Lists to draw from, to shuffle and to fill. Their types are checked without `instanceof`, which fails across realms.
import { describe } from "@seedpath/core/internal";
import { repeat } from "./checks.js";
import { streamError } from "./errors.js";

/** An array or a typed array. */
export type Items<T> = ArrayLike<T> & object;

/** An array or a typed array that may be reordered. */
export type MutableItems = { length: number; [index: number]: unknown };

export const isList = (value: unknown): value is Items<unknown> =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** A count `n` stands for the integers from 0 to n - 1. */
export function countOf(population: number | Items<unknown>): number {
  if (isList(population)) return population.length;
  if (Number.isSafeInteger(population) && population >= 0) return population;
  const fix = "Pass an array, a typed array or a count; spread a string or a set into an array first.";
  throw streamError("invalid-items", `Cannot draw from ${describe(population)}. ${fix}`);
}

export function itemAt<T>(population: number | Items<T>, index: number): T | number {
  return typeof population === "number" ? index : (population[index] as T);
}

/** The items in a new array, or the integers below a count. */
export const copyOf = (population: number | Items<unknown>): unknown[] =>
  repeat(countOf(population), (index) => itemAt(population, index));

export function checkNotEmpty(count: number): void {
  if (count === 0) throw streamError("invalid-items", "There are no items to draw from.");
}

export function checkEnough(count: number, size: number): void {
  if (size <= count) return;
  throw streamError("invalid-size", `Cannot take ${size} of ${count} items without replacement.`);
}

export function checkMutable(items: unknown): void {
  if (isList(items) && !Object.isFrozen(items)) return;
  const found = isList(items) ? "a frozen array" : describe(items);
  throw streamError("invalid-items", `shuffle reorders an array or a typed array in place, not ${found}.`);
}

export function checkFloat64Array(target: unknown): void {
  if (ArrayBuffer.isView(target) && (target as Float64Array)[Symbol.toStringTag] === "Float64Array") return;
  throw streamError("invalid-items", `Cannot fill ${describe(target)}. Pass a Float64Array.`);
}

/** Fisher-Yates from the end down to position `first`. `upTo(i)` draws from 0 to i, both included. */
export function shuffleDownTo(first: number, items: MutableItems, upTo: (max: number) => number): void {
  for (let i = items.length - 1; i >= first; i--) {
    const j = upTo(i);
    const item = items[i];
    items[i] = items[j];
    items[j] = item;
  }
}
