// Lists to draw from, to shuffle and to fill. Their kinds are told without `instanceof`, which fails across realms.
import { StreamError, show } from "./errors.js";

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
  const mend = "Pass an array, a typed array or a count; spread a string or a set into an array first.";
  throw new StreamError("invalid-items", `Cannot draw from ${show(population)}. ${mend}`);
}

export function itemAt<T>(population: number | Items<T>, index: number): T | number {
  return typeof population === "number" ? index : (population[index] as T);
}

export function checkNotEmpty(count: number): void {
  if (count === 0) throw new StreamError("invalid-items", "There are no items to draw from.");
}

export function checkEnough(count: number, size: number): void {
  if (size <= count) return;
  throw new StreamError("invalid-size", `Cannot take ${size} of ${count} items without replacement.`);
}

export function checkMutable(items: unknown): void {
  if (isList(items) && !Object.isFrozen(items)) return;
  const found = isList(items) ? "a frozen array" : show(items);
  throw new StreamError("invalid-items", `shuffle reorders an array or a typed array in place, not ${found}.`);
}

export function checkFloat64Array(target: unknown): void {
  if (ArrayBuffer.isView(target) && (target as Float64Array)[Symbol.toStringTag] === "Float64Array") return;
  throw new StreamError("invalid-items", `Cannot fill ${show(target)}. Pass a Float64Array.`);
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
