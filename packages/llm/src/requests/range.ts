import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";

export type Range = Pick<Provider, "min" | "max" | "reserved">;

export const UNKNOWN_RANGE: Range = { min: null, max: null, reserved: [] };

const lowest = ({ min }: Range): number | string => min ?? 0;
const highest = ({ max }: Range): number | string => max ?? 2 ** 31 - 1;

export const boundsOf = (range: Range): (number | string)[] => [lowest(range), highest(range)];

export function notAnInteger(value: unknown, what: string): SeedingError {
  const fix = "Pass a safe integer, such as one from requestSeed().";
  return new SeedingError("invalid-request-seed", `${what} is ${describe(value)}. ${fix}`);
}

/** Why the endpoint cannot be given this value as a seed, if it cannot. */
export function findSeedProblem(provider: Provider, seed: unknown, what: string): SeedingError | undefined {
  if (typeof seed !== "bigint" && !Number.isInteger(seed)) return notAnInteger(seed, what);
  const value = seed as number | bigint;
  if (provider.reserved.includes(Number(value))) {
    const cause = `${provider.id} reads that as "random" or refuses it`;
    return new SeedingError("seed-reserved", `${what} is ${value}, and ${cause}. Choose another.`);
  }
  if (value >= BigInt(lowest(provider)) && value <= BigInt(highest(provider))) return undefined;
  const range = `${provider.id} is only known to take ${lowest(provider)} to ${highest(provider)}`;
  const fix = "requestSeed() fits a derived seed to the range, and defineProvider() can widen it.";
  return new SeedingError("seed-out-of-range", `${what} is ${value}, and ${range}. ${fix}`);
}

function usablePart(range: Range): { first: number; last: number; holes: number[] } {
  const first = Math.max(Number(lowest(range)), 0);
  const last = Math.min(Number(highest(range)), Number.MAX_SAFE_INTEGER);
  const holes = [...new Set(range.reserved)].filter((value) => value >= first && value <= last);
  return { first, last, holes: holes.sort((a, b) => a - b) };
}

export function countUsable(range: Range): number {
  const { first, last, holes } = usablePart(range);
  return last - first + 1 - holes.length;
}

/** Leaves a usable seed alone, and maps any other to the usable value at index `seed mod count`. */
export function fitSeed(seed: number, range: Range): number {
  const { first, last, holes } = usablePart(range);
  if (seed >= first && seed <= last && !holes.includes(seed)) return seed;
  let fitted = first + (seed % countUsable(range));
  for (const hole of holes) if (hole <= fitted) fitted++;
  return fitted;
}
