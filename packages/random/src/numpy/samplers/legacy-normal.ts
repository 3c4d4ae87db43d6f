// Rule numpy-legacy-4. The polar method of Marsaglia and Bray, "A convenient method for generating normal variables"
// (1964).
import type { BitGenerator } from "../bit-generator.js";

/** Two independent standard normal values, in the order in which NumPy gives them out. */
export function normalPair(bits: Pick<BitGenerator, "random">): [number, number] {
  for (;;) {
    const x = 2 * bits.random() - 1;
    const y = 2 * bits.random() - 1;
    const square = x * x + y * y;
    if (square >= 1 || square === 0) continue;
    const factor = Math.sqrt((-2 * Math.log(square)) / square);
    return [factor * y, factor * x];
  }
}
