// Rule numpy-distributions-16: the bytes of 32-bit draws, least significant first.
import type { BitGenerator } from "../bit-generator.js";

/** Fills the target. Part of a word is dropped, never kept for the next draw. */
export function writeBytes(bits: BitGenerator, target: Uint8Array): void {
  // NumPy draws one word even for no bytes.
  let word = bits.nextUint32();
  for (let index = 0; index < target.length; index++) {
    if (index > 0 && index % 4 === 0) word = bits.nextUint32();
    target[index] = word >>> (8 * (index % 4));
  }
}
