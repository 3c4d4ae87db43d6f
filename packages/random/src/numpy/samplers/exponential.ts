// Rules numpy-distributions-2 and numpy-distributions-3. Marsaglia and Tsang, "The ziggurat method for generating
// random variables" (2000), with 256 layers, spending its random bits as NumPy does.
import type { BitGenerator } from "../bit-generator.js";
import { HEIGHTS, LIMITS, WIDTHS } from "../exponential-tables.js";

const TAIL_START = 7.69711747013105;

/** An exponential value of scale 1, starting from the output just drawn, whose low word is `firstLow`. */
export function exponentialFrom(bits: BitGenerator, firstLow: number): number {
  for (let low = firstLow; ; low = bits.nextLowWord()) {
    const layer = (low >>> 3) & 0xff;
    const magnitude = (bits.highWord() >>> 0) * 2 ** 21 + (low >>> 11);
    const x = magnitude * (WIDTHS[layer] as number);
    if (magnitude < (LIMITS[layer] as number)) return x;
    // The distribution has no memory, so its tail is the whole of it moved to the right.
    if (layer === 0) return TAIL_START - Math.log1p(-bits.random());
    const floor = HEIGHTS[layer] as number;
    if (((HEIGHTS[layer - 1] as number) - floor) * bits.random() + floor < Math.exp(-x)) return x;
  }
}

export const standardExponential = (bits: BitGenerator): number => exponentialFrom(bits, bits.nextLowWord());
