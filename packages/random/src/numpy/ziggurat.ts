// Marsaglia and Tsang's ziggurat with 256 layers, spending its random bits as NumPy does.
import { HIGH_OUTPUT, type Kernel } from "./kernel.js";
import { HEIGHTS, LIMITS, WIDTHS } from "./ziggurat-tables.js";

/** Where the tail begins. Values beyond it pass through the host's `log1p`, so their last place may vary. */
export const TAIL_START = 3.654152885361009;
const INVERSE_TAIL_START = 0.2736612373297583;

function tail(kernel: Kernel): number {
  for (;;) {
    const x = -INVERSE_TAIL_START * Math.log1p(-kernel.random());
    const y = -Math.log1p(-kernel.random());
    if (y + y > x * x) return TAIL_START + x;
  }
}

function isUnderCurve(kernel: Kernel, layer: number, x: number): boolean {
  const floor = HEIGHTS[layer] as number;
  return ((HEIGHTS[layer - 1] as number) - floor) * kernel.random() + floor < Math.exp(-0.5 * x * x);
}

/** A standard normal value, starting from the output that the kernel has just made, whose low word is `firstLow`. */
export function standardNormal(kernel: Kernel, firstLow: number): number {
  for (let low = firstLow; ; low = kernel.next()) {
    const layer = low & 0xff;
    const sign = 1 - ((low >>> 7) & 2);
    const magnitude = ((kernel.registers[HIGH_OUTPUT] as number) & 0x1fffffff) * 2 ** 23 + (low >>> 9);
    // Adding 0 turns -0 into 0, as a mean of 0 does.
    const x = sign * magnitude * (WIDTHS[layer] as number) + 0;
    if (magnitude < (LIMITS[layer] as number)) return x;
    if (layer === 0) return (low >>> 17) & 1 ? -tail(kernel) : tail(kernel);
    if (isUnderCurve(kernel, layer, x)) return x;
  }
}
