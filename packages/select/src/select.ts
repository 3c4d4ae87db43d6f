import { SeedingError } from "@seedpath/core";
import { checkPath, describe, isIndex, isRecord } from "@seedpath/core/internal";
import { RANK_COUNT } from "./cost.js";
import { compareEntries, duplicateKey, type Entry, entryOf, firstOf, tooFew } from "./entries.js";
import { lowest } from "./lowest.js";
import { KEY_OPTIONS, type KeyOptions, readOptions, SELECT_OPTIONS, type SelectOptions } from "./options.js";
import { rankerOf } from "./rank.js";
import { sortByRank } from "./sort-by-rank.js";

function checkIterable<Item>(items: Iterable<Item>, owner: string): Iterable<Item> {
  if (typeof items?.[Symbol.iterator] === "function") return items;
  throw new SeedingError("invalid-options", `${owner} takes a list or another iterable first, not ${describe(items)}.`);
}

/** The entries of the items that are not left out. `onKey` sees the key of every item. */
function* entriesOf<Item>(
  items: Iterable<Item>,
  options: SelectOptions<Item>,
  owner: string,
  onKey?: (key: string) => void,
): Iterable<Entry<Item>> {
  const { seed, name, keyOf } = readOptions(options, SELECT_OPTIONS, owner);
  const rankOf = rankerOf(seed, name);
  for (const item of checkIterable(items, owner)) {
    const key = keyOf(item);
    onKey?.(key);
    const entry = options.weight
      ? entryOf(item, key, rankOf(key), options.weight(item))
      : { item, key, rank: rankOf(key), score: 0 };
    if (entry) yield entry;
  }
}

function refusingDuplicates(): (key: string) => void {
  const seen = new Set<string>();
  return (key) => {
    if (seen.has(key)) throw duplicateKey(key);
    seen.add(key);
  };
}

/**
 * Returns all the items in a shuffled order that depends on their keys and not on their positions. Adding or removing
 * an item never reorders the others. With `weight`, an item's chance of coming first is proportional to its weight.
 *
 * @example
 * ```ts
 * order(["a", "b", "c", "d", "e"], { seed: 42, name: "subset" }); // ["e", "c", "b", "a", "d"]
 * ```
 * @throws A `SeedingError` for a duplicate key, an item without a usable key, or a bad weight.
 */
export function order<Item>(items: Iterable<Item>, options: SelectOptions<Item>): Item[] {
  const { seed, name, keyOf } = readOptions(options, SELECT_OPTIONS, "order");
  const all = [...checkIterable(items, "order")];
  const keys = all.map((item) => keyOf(item));
  const ranks = keys.map(rankerOf(seed, name));
  const positions = [...sortByRank(keys, ranks)];
  const { weight } = options;
  if (!weight) return positions.map((at) => all[at] as Item);
  return all
    .flatMap((item, at) => entryOf(item, keys[at] as string, ranks[at] as number, weight(item)) ?? [])
    .sort(compareEntries)
    .map(({ item }) => item);
}

/**
 * Returns the first `k` items of `order`. Adding one item to the input replaces at most one item of the sample, and a
 * larger sample contains every smaller one. Only `k` + 1 items are held in memory, so a duplicate key is noticed only
 * when both copies are among those.
 *
 * @example
 * ```ts
 * const subset = sample(rows, 100, { seed: 42, name: "subset", key: (row) => row.id });
 * ```
 * @throws A `SeedingError` when there are fewer than `k` items, and otherwise as `order` does.
 */
export function sample<Item>(items: Iterable<Item>, k: number, options: SelectOptions<Item>): Item[] {
  if (!isIndex(k)) {
    throw new SeedingError("invalid-options", `The size of the sample is ${describe(k)}. Pass an integer from 0 up.`);
  }
  const kept = lowest(entriesOf(items, options, "sample"), k + 1, compareEntries);
  kept.map(({ key }) => key).forEach(refusingDuplicates());
  if (kept.length < k) throw tooFew(k, kept.length);
  return kept.slice(0, k).map(({ item }) => item);
}

/**
 * Returns the first item of `order`. If you add an item or raise an item's weight, the result either stays the same or
 * becomes that item.
 *
 * @example
 * ```ts
 * const seed = run.deriveSeed("router");
 * const model = pick(models, { seed, name: "model", key: (m) => m.name, weight: (m) => m.weight });
 * ```
 * @throws A `SeedingError` when there is no item, and otherwise as `order` does.
 */
export function pick<Item>(items: Iterable<Item>, options: SelectOptions<Item>): Item {
  return firstOf(entriesOf(items, options, "pick", refusingDuplicates()));
}

/**
 * Returns a number for this item, from 0 up to but not including 1. Keeping the items whose number is below 0.1 gives
 * about a tenth of them, and whether an item is kept never depends on the other items.
 *
 * @example
 * ```ts
 * unit("a", { seed: 42, name: "subset" }); // 0.7114547330917468
 * ```
 * @throws A `SeedingError` for an item without a usable key.
 */
export function unit<Item>(item: Item, options: KeyOptions<Item>): number {
  const { seed, name, keyOf } = readOptions(options, KEY_OPTIONS, "unit");
  return rankerOf(seed, name)(keyOf(item)) / RANK_COUNT;
}

function groupsOf(groups: unknown): [string, unknown][] {
  if (isRecord(groups))
    return Symbol.iterator in groups ? [...(groups as unknown as Map<string, unknown>)] : Object.entries(groups);
  const example = "{ train: 8, test: 2 }";
  throw new SeedingError(
    "invalid-options",
    `assign takes weights by group, such as ${example}, not ${describe(groups)}.`,
  );
}

/**
 * Returns the group that an item belongs to. The chance of each group is proportional to its weight. The result does
 * not depend on other items, and adding a group or raising its weight only moves items into that group.
 *
 * @example
 * ```ts
 * assign("a", { train: 8, test: 2 }, { seed: 42, name: "split" }); // "test"
 * ```
 * @throws A `SeedingError` for a bad weight, or when no group has a weight above 0.
 */
export function assign<Item, Group extends string>(
  item: Item,
  groups: Readonly<Record<Group, number>> | ReadonlyMap<Group, number>,
  options: KeyOptions<Item>,
): Group {
  const { seed, name, keyOf } = readOptions(options, KEY_OPTIONS, "assign");
  const key = keyOf(item);
  const entries = groupsOf(groups).map(([group, weight]) =>
    entryOf(group, group, rankerOf(seed, `${name}/${checkPath(group)}`)(key), weight),
  );
  return firstOf(entries) as Group;
}
