// The order of items, by rules select-2 to select-6.
import { SeedingError } from "@seedpath/core";
import { byCodePoint, describe } from "@seedpath/core/internal";
import { costOf } from "./cost.js";

export interface Entry<Item> {
  item: Item;
  key: string;
  rank: number;
  /** The cost divided by the weight, or 0 for every item when there are no weights. */
  score: number;
}

export function compareEntries(a: Entry<unknown>, b: Entry<unknown>): number {
  // Two infinite scores give NaN here. NaN is falsy, like the 0 of any other tie, so the rank then decides.
  return a.score - b.score || a.rank - b.rank || byCodePoint(a.key, b.key);
}

/** `undefined` for an item of weight 0, which is left out. */
export function entryOf<Item>(item: Item, key: string, rank: number, weight: unknown): Entry<Item> | undefined {
  if (typeof weight !== "number" || !Number.isFinite(weight) || weight < 0) {
    const message = `The weight of ${describe(key)} is ${describe(weight)}. Pass a finite number from 0 up.`;
    throw new SeedingError("invalid-weight", message);
  }
  return weight === 0 ? undefined : { item, key, rank, score: costOf(rank) / weight };
}

export function duplicateKey(key: string): SeedingError {
  const advice = "Give each item its own key, or remove the duplicate.";
  return new SeedingError(
    "duplicate-key",
    `Two items have the key ${describe(key)}, so only their position would order them. ${advice}`,
  );
}

export function tooFew(wanted: number, found: number): SeedingError {
  const asked = wanted === 1 ? "1 item was" : `${wanted} items were`;
  return new SeedingError("too-few-items", `${asked} asked for, out of ${found}. An item of weight 0 does not count.`);
}

export function firstOf<Item>(entries: Iterable<Entry<Item> | undefined>): Item {
  let first: Entry<Item> | undefined;
  for (const entry of entries) if (entry && (!first || compareEntries(entry, first) < 0)) first = entry;
  if (!first) throw tooFew(1, 0);
  return first.item;
}
