// The conformance operations of this package's profile, as calls to its public API.
import { contentId, parseSeed } from "@seedpath/core";
import { costOf } from "./cost.js";
import { assign, order, pick, type RankOptions, type SelectOptions, sample, unit } from "./index.js";

/** Text, or a value of another type as the cases write it. */
type Written = string | boolean | { integer: string } | { float: string };

interface Named {
  seed: string;
  name: string;
}

interface Items extends Named {
  keys: Written[];
  weights: string[] | null;
}

const bits = new DataView(new ArrayBuffer(8));

function readFloat(hex: string): number {
  bits.setBigUint64(0, BigInt(`0x${hex}`));
  return bits.getFloat64(0);
}

function writeFloat(value: number): string {
  bits.setFloat64(0, value);
  return bits.getBigUint64(0).toString(16).padStart(16, "0");
}

/** Some test vectors pass a value of the wrong type on purpose, so the result is only cast to a string. */
function readKey(key: Written): string {
  if (typeof key !== "object") return key as string;
  return ("integer" in key ? BigInt(key.integer) : readFloat(key.float)) as never;
}

const rankOptions = ({ seed, name }: Named): RankOptions => ({ seed: parseSeed(seed), name });

/** The items are positions, so that each has its own weight even where two have one key. */
function selecting(input: Items, select: (items: number[], options: SelectOptions<number>) => number[]): string[] {
  const keys = input.keys.map(readKey);
  const weights = input.weights?.map(readFloat);
  const weight = weights && ((at: number): number => weights[at] as number);
  const chosen = select([...keys.keys()], { ...rankOptions(input), key: (at) => keys[at] as string, weight });
  return chosen.map((at) => String(keys[at]));
}

export const profiles = {
  select: {
    unit: (input: Named & { key: Written }): string => writeFloat(unit(readKey(input.key), rankOptions(input))),
    order: (input: Items): string[] => selecting(input, order),
    sample: (input: Items & { k: string }): string[] =>
      selecting(input, (items, options) => sample(items, Number(input.k), options)),
    pick: (input: Items): unknown => selecting(input, (items, options) => [pick(items, options)])[0],
    assign(input: Named & { key: Written; groups: string[]; weights: string[] }): string {
      const groups = Object.fromEntries(
        input.groups.map((group, at) => [group, readFloat(input.weights[at] as string)]),
      );
      return assign(readKey(input.key), groups, rankOptions(input));
    },
    content_id: ({ texts }: { texts: Written[] }): string => contentId(...texts.map(readKey)),
    cost: ({ rank }: { rank: string }): string => writeFloat(costOf(Number(rank))),
  },
};
