// Rule numpy-distributions-15: the parameters that a distribution takes.
import { describe } from "@seedpath/core/internal";
import { checkFinite } from "../../checks.js";
import { streamError } from "../../errors.js";

export function outOfRange(name: string, value: unknown, fix: string): Error {
  return streamError("invalid-range", `${name} is ${Object.is(value, -0) ? "-0" : describe(value)}. ${fix}`);
}

/** A scale or a shape. NumPy goes by the sign bit here, so it refuses -0. */
export function checkUnsigned(value: unknown, name: string): asserts value is number {
  checkFinite(value, name);
  if (value < 0 || Object.is(value, -0)) throw outOfRange(name, value, "It cannot be negative.");
}

export function checkPositive(value: unknown, name: string): asserts value is number {
  checkFinite(value, name);
  if (value <= 0) throw outOfRange(name, value, "It must be above 0.");
}
