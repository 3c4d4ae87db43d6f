import { isDeepStrictEqual } from "node:util";
import type { Tolerance } from "./types/vectors.js";

/** What a case or a generated request demands of an implementation. */
export interface Demand {
  expected: unknown;
  /** Another answer that passes, exactly as it stands. */
  also?: unknown;
  tolerance?: readonly Tolerance[];
}

const isFloat = (value: unknown): value is string => typeof value === "string" && /^[0-9a-f]{16}$/.test(value);

export const hasParts = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

function isNear(expectedBits: string, actualBits: string, { relative, absolute }: Tolerance): boolean {
  const expected = Buffer.from(expectedBits, "hex").readDoubleBE();
  const actual = Buffer.from(actualBits, "hex").readDoubleBE();
  // Two zeros that differ do so by their sign, which no rounding explains. An infinite allowance would admit anything.
  if ((expected === 0 && actual === 0) || !Number.isFinite(expected)) return false;
  return Math.abs(actual - expected) <= absolute + relative * Math.abs(expected);
}

/** `actual` with each part changed by `change`, which also gets the matching part of `expected`. */
function mapParts(
  expected: unknown,
  actual: unknown,
  change: (expected: unknown, actual: unknown, key: string) => unknown,
): unknown {
  if (!hasParts(expected) || !hasParts(actual)) return actual;
  if (Array.isArray(actual)) return actual.map((part, index) => change(expected[index], part, String(index)));
  return Object.fromEntries(Object.entries(actual).map(([key, part]) => [key, change(expected[key], part, key)]));
}

function settleFloats(expected: unknown, actual: unknown, tolerance: Tolerance): unknown {
  if (isFloat(expected) && isFloat(actual)) return isNear(expected, actual, tolerance) ? expected : actual;
  return mapParts(expected, actual, (wanted, given) => settleFloats(wanted, given, tolerance));
}

/** The answer with the expected float in place of each one that is within tolerance. What still differs is wrong. */
export function settled({ expected, tolerance }: Demand, actual: unknown): unknown {
  if (!tolerance || !hasParts(expected) || !hasParts(actual) || !Array.isArray(actual.value)) return actual;
  const byResult = new Map(tolerance.map((entry) => [String(entry.result), entry]));
  const value = mapParts(expected.value, actual.value, (wanted, given, result) => {
    const entry = byResult.get(result);
    return entry ? settleFloats(wanted, given, entry) : given;
  });
  return { ...actual, value };
}

/** Whether an answer, in the protocol's form, is the one that is demanded. */
export function meets(demand: Demand, actual: unknown): boolean {
  if (demand.also !== undefined && isDeepStrictEqual(actual, demand.also)) return true;
  return isDeepStrictEqual(settled(demand, actual), demand.expected);
}
