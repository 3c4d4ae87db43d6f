// The cost of a rank, by rule select-4. Dividing it by a weight gives an exponential draw, and taking the lowest is
// weighted sampling without replacement (Efraimidis and Spirakis, "Weighted random sampling with a reservoir", 2006).

export const RANK_COUNT: number = 2 ** 53;

const FRACTION_BITS = 47;

/** A number below 2 can be squared this often and stay below 2^512. */
const SQUARINGS_AT_ONCE = 9;

const bits = new DataView(new ArrayBuffer(8));

/** Splits a positive number into a power of 2, whose exponent it gives, and a factor from 1 to 2, left in `bits`. */
function split(value: number): number {
  bits.setFloat64(0, value);
  const top = bits.getUint32(0);
  bits.setUint32(0, (top & 0x000f_ffff) | 0x3ff0_0000);
  return (top >>> 20) - 1023;
}

/**
 * -log2(1 - rank / 2^53). `Math.log2` differs between hosts in the last place, so the logarithm is found by squaring,
 * which doubles it and so moves its next bit into the exponent. The rule halves after each squaring that reaches 2.
 * Halving changes no rounding, so it is done here for several squarings at once, which avoids 47 unpredictable branches.
 */
export function costOf(rank: number): number {
  let cost = 0 - split((RANK_COUNT - rank) / RANK_COUNT);
  for (let done = 0, step = 1; done < FRACTION_BITS; ) {
    let power = bits.getFloat64(0);
    for (const end = Math.min(done + SQUARINGS_AT_ONCE, FRACTION_BITS); done < end; done++, step /= 2) power *= power;
    cost -= split(power) * step;
  }
  return cost;
}
