// A fixed-point logarithm that is the same on every host. It is slow, so it is used only for close comparisons.

const FRACTION_BITS = 160n;
const ONE = 1n << FRACTION_BITS;

/** The logarithm of a value from 1 to 2, as 2 atanh((value - 1) / (value + 1)). */
function fixedLog(value: bigint): bigint {
  const ratio = ((value - ONE) << FRACTION_BITS) / (value + ONE);
  const square = (ratio * ratio) >> FRACTION_BITS;
  let sum = 0n;
  for (let power = ratio, odd = 1n; power > 0n; power = (power * square) >> FRACTION_BITS, odd += 2n)
    sum += power / odd;
  return 2n * sum;
}

/** The float nearest to the natural logarithm of a value from 1 to 2^53. */
export function nearestLog(value: number): number {
  const exponent = BigInt(Math.floor(value).toString(2).length - 1);
  const mantissa = (BigInt(value * 2 ** 52) << (FRACTION_BITS - 52n)) >> exponent;
  return Number(exponent * fixedLog(2n * ONE) + fixedLog(mantissa)) / Number(ONE);
}
