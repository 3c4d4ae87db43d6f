// Rule numpy-13: Fisher and Yates's shuffle, which `Generator` and `RandomState` do alike.
import { type MutableItems, shuffleDownTo } from "../../items.js";
import type { BitGenerator } from "../bit-generator.js";
import { maskedUpTo } from "./integers.js";

export function maskedShuffle(bits: Pick<BitGenerator, "nextUint32">, items: MutableItems): void {
  shuffleDownTo(1, items, (max) => maskedUpTo(bits, max));
}
