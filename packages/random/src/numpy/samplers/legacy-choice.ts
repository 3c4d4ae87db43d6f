// Rules numpy-legacy-6 and numpy-legacy-7: the positions that `RandomState.choice` picks.
import { checkFlag } from "@seedpath/core/internal";
import { checkOptionNames, checkSize, repeat } from "../../checks.js";
import { checkEnough, checkNotEmpty } from "../../items.js";
import type { BitGenerator } from "../bit-generator.js";
import { type ChoiceOptions, checkedProbabilities, weighted, weightedDistinct } from "./choice.js";
import { legacyUpTo } from "./legacy-integers.js";
import { maskedShuffle } from "./shuffle.js";

type Bits = Pick<BitGenerator, "random" | "nextUint32">;

/** The keyword arguments of `RandomState.choice`. */
export type LegacyChoiceOptions = Omit<ChoiceOptions, "shuffle">;

/** The whole population is shuffled, however few are taken. */
function shuffledHead(bits: Bits, count: number, size: number): number[] {
  const positions = new Uint32Array(checkSize(count, "The number of items to shuffle")).map((_, position) => position);
  maskedShuffle(bits, positions);
  return Array.from(positions.subarray(0, size));
}

export function legacyPositions(bits: Bits, count: number, options: LegacyChoiceOptions): number[] {
  checkOptionNames(options, ["size", "replace", "p"], "choice");
  const { size = 1, replace = true, p } = options;
  checkFlag(replace, "replace");
  if (checkSize(size, "The size") > 0) checkNotEmpty(count);
  if (!replace) checkEnough(count, size);
  if (p === undefined)
    return replace ? repeat(size, () => legacyUpTo(bits, count - 1)) : shuffledHead(bits, count, size);
  return (replace ? weighted : weightedDistinct)(bits, checkedProbabilities(p, count), size);
}
