// Rules numpy-11 and numpy-12. Marsaglia and Tsang, "The ziggurat method for generating random variables" (2000),
// with 256 layers, spending its random bits as NumPy does.
import type { BitGenerator } from "../bit-generator.js";
import { HEIGHTS, LIMITS, WIDTHS } from "../ziggurat-tables.js";

/** Where the tail begins. Values beyond it pass through the host's `log1p`, so their last place may vary. */
export const TAIL_START = 3.654152885361009;
const INVERSE_TAIL_START = 0.2736612373297583;

/** Bit 8 of an output is the sign, so the layer and the sign together are a position in this table. */
const SIGNED_WIDTHS = Float64Array.from([...WIDTHS, ...WIDTHS.map((width) => -width)]);

function tail(bits: BitGenerator): number {
  for (;;) {
    const x = -INVERSE_TAIL_START * Math.log1p(-bits.random());
    const y = -Math.log1p(-bits.random());
    if (y + y > x * x) return TAIL_START + x;
  }
}

function isUnderCurve(bits: BitGenerator, layer: number, x: number): boolean {
  const floor = HEIGHTS[layer] as number;
  return ((HEIGHTS[layer - 1] as number) - floor) * bits.random() + floor < Math.exp(-0.5 * x * x);
}

/** About 1 output in 70 comes here. Keeping it apart lets the engine inline the usual case into other samplers. */
function outsideRectangle(bits: BitGenerator, low: number, layer: number, x: number): number {
  if (layer === 0) return (low >>> 17) & 1 ? -tail(bits) : tail(bits);
  if (isUnderCurve(bits, layer, x)) return x;
  return standardNormal(bits);
}

/** A standard normal value, starting from the output just drawn, whose low word is `low`. */
export function normalFrom(bits: BitGenerator, low: number): number {
  const layer = low & 0xff;
  const magnitude = (bits.highWord() & 0x1fffffff) * 2 ** 23 + (low >>> 9);
  const x = magnitude * (SIGNED_WIDTHS[low & 0x1ff] as number);
  if (magnitude < (LIMITS[layer] as number)) return x;
  return outsideRectangle(bits, low, layer, x);
}

export const standardNormal = (bits: BitGenerator): number => normalFrom(bits, bits.nextLowWord());
