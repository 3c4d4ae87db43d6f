import { type GlobalSeed, SeedingError } from "@seedpath/core";
import { checkGlobalSeed, checkOptions, checkPath, checkWellFormed, describe } from "@seedpath/core/internal";
import { freshSeed } from "./rank.js";

/** What identifies an item. An integer stands for its decimal text, so `7` and `"7"` are one key. */
export type Key = string | number | bigint;

/** The options that every selection needs. */
export interface RankOptions {
  /**
   * A global seed or a derived seed. With `undefined`, this call uses a new random seed. The key must still be present,
   * so that you cannot forget it.
   */
  seed: GlobalSeed | null | undefined;
  /** What the selection is for, such as `subset`. Selections with different names are independent of each other. */
  name: string;
}

/** The options of `unit` and `assign`. */
export interface KeyOptions<Item> extends RankOptions {
  /** Gives an item's key. Without it, the item itself must be text or an integer. */
  key?: ((item: Item) => Key) | undefined;
}

/** The options of `order`, `sample` and `pick`. */
export interface SelectOptions<Item> extends KeyOptions<Item> {
  /** Gives an item's weight, a finite number from 0 up. Weight 0 leaves the item out. */
  weight?: ((item: Item) => number) | undefined;
}

export const KEY_OPTIONS = ["seed", "name", "key"];
export const SELECT_OPTIONS = [...KEY_OPTIONS, "weight"];

function checkKey(key: unknown, hasKeyOption: boolean): string {
  if (typeof key === "string") return checkWellFormed(key, "key");
  if (typeof key === "bigint" || Number.isSafeInteger(key)) return String(key);
  const message = hasKeyOption
    ? `The option key gave ${describe(key)}. It must give text or an integer.`
    : `An item is ${describe(key)}, which is neither text nor an integer. Pass the option key, such as (row) => row.id.`;
  throw new SeedingError("invalid-task-id", message);
}

function checkFunction(value: unknown, option: string): void {
  if (value === undefined || typeof value === "function") return;
  throw new SeedingError("invalid-options", `The option ${option} is ${describe(value)}. Pass a function of the item.`);
}

export function readOptions<Item>(
  options: SelectOptions<Item>,
  known: string[],
  owner: string,
): { seed: GlobalSeed; name: string; keyOf(item: Item): string } {
  checkOptions(options, known, owner);
  // The key is required, so that a forgotten seed is not mistaken for a request to use a random one.
  if (!("seed" in options)) {
    throw new SeedingError(
      "invalid-options",
      `${owner} needs the option seed. To use a new random seed, pass { seed: undefined }.`,
    );
  }
  const { seed, name, key, weight } = options;
  if (name === undefined) {
    const reason = "Give each selection its own name, because two selections with the same name favour the same items.";
    throw new SeedingError("invalid-options", `${owner} needs the option name, such as "subset". ${reason}`);
  }
  checkFunction(key, "key");
  checkFunction(weight, "weight");
  return {
    seed: checkGlobalSeed(seed ?? freshSeed()),
    name: checkPath(name),
    keyOf: (item) => checkKey(key ? key(item) : item, key !== undefined),
  };
}
