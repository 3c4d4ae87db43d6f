// Rules numpy-distributions-7 and numpy-distributions-8. For small shapes: Jöhnk, "Erzeugung von betaverteilten und
// gammaverteilten Zufallszahlen" (1964). Otherwise a ratio of gamma values.
import type { BitGenerator } from "../bit-generator.js";
import { standardGamma } from "./gamma.js";

/** With both shapes below this, no value between 0 and 1 is likely enough to be drawn. */
const TINY_SHAPE = 3e-103;

/** x / (x + y), from log(x) - log(y). */
function shareFromLogs(gap: number): number {
  return Math.exp(gap > 0 ? -Math.log1p(Math.exp(-gap)) : gap - Math.log1p(Math.exp(gap)));
}

function johnk(bits: BitGenerator, a: number, b: number): number {
  for (;;) {
    const u = bits.random();
    const v = bits.random();
    const x = u ** (1 / a);
    const y = v ** (1 / b);
    if (x + y > 1 || u + v === 0) continue;
    return x > 0 && y > 0 ? x / (x + y) : shareFromLogs(Math.log(u) / a - Math.log(v) / b);
  }
}

export function beta(bits: BitGenerator, a: number, b: number): number {
  if (a < TINY_SHAPE && b < TINY_SHAPE) return (a + b) * bits.random() < a ? 1 : 0;
  if (a <= 1 && b <= 1) return johnk(bits, a, b);
  const first = standardGamma(bits, a);
  return first / (first + standardGamma(bits, b));
}
