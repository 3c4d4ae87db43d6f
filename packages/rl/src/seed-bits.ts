// Narrower episode seeds, for environments whose generator takes only 32 or 31 bits.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";

/** The widths that an episode's seed can have. */
export type SeedBits = 31 | 32 | 53;

export function checkSeedBits(value: unknown): SeedBits {
  if (value === 31 || value === 32 || value === 53) return value;
  throw new SeedingError("invalid-options", `The option seedBits is ${describe(value)}. Pass 31, 32 or 53.`);
}

/** The top bits of a 53-bit seed. */
export const narrowSeed = (seed: number, bits: SeedBits): number => Math.floor(seed / 2 ** (53 - bits));

const ABOUT_A_SEED = /seed|overflow|range|too (large|big)|int32|32.bit/i;

/**
 * If a reset may have failed because its seed was too large, this adds advice about `seedBits` to the error's message.
 * It changes the error in place.
 */
export function pointToSeedBits(error: unknown, seed: number): unknown {
  if (seed < 2 ** 31 || !(error instanceof Error) || error.message.includes("seedBits")) return error;
  const { name, message, stack } = error;
  if (!ABOUT_A_SEED.test(`${name} ${message}`) && !message.includes(String(seed))) return error;
  const narrower = seed < 2 ** 32 ? "31" : "32 (or 31)";
  const longer = `${message} (The episode's seed was ${seed}. If that is too large, pass seedBits: ${narrower}.)`;
  // An uncaught error is shown by its stack, which holds a copy of the message. A frozen error is left as it is.
  Reflect.set(error, "message", longer);
  if (stack && message)
    Reflect.set(
      error,
      "stack",
      stack.replace(message, () => longer),
    );
  return error;
}
