import { describe, SeedingError } from "./errors.js";

/** A safe integer or a bigint, negative too. 0 is a seed. */
export type GlobalSeed = number | bigint;

/** Python refuses to print a longer integer, so no peer could check such a seed. */
const MAX_SEED_DIGITS = 4300;
const SEED_BOUND = 10n ** BigInt(MAX_SEED_DIGITS);

function tooManyDigits(): SeedingError {
  return new SeedingError("invalid-global-seed", `A global seed may have at most ${MAX_SEED_DIGITS} digits.`);
}

/** Reads a global seed from a flag or an environment variable: decimal digits and an optional minus, nothing else. */
export function parseSeed(text: string): GlobalSeed {
  if (typeof text !== "string" || !/^(0|-?[1-9][0-9]*)$/.test(text)) {
    const mend = "Write a whole number such as 42 or -7, without spaces, leading zeros, a point or an exponent.";
    throw new SeedingError("invalid-global-seed", `${describe(text)} is not a seed. ${mend}`);
  }
  if (text.replace("-", "").length > MAX_SEED_DIGITS) throw tooManyDigits();
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

export function checkGlobalSeed(value: unknown): GlobalSeed {
  if (Number.isSafeInteger(value)) return value as number;
  if (typeof value !== "bigint") {
    const mend = "Pass a safe integer or a bigint; read text with parseSeed().";
    throw new SeedingError("invalid-global-seed", `The global seed is ${describe(value)}. ${mend}`);
  }
  if (value >= SEED_BOUND || -value >= SEED_BOUND) throw tooManyDigits();
  return value;
}

/** The global seed as stored formats hold it: JSON readers would round an unsafe number. */
export function globalSeedToJson(seed: GlobalSeed | null | undefined): number | string | null {
  if (seed === undefined || seed === null) return null;
  return Number.isSafeInteger(Number(seed)) ? Number(seed) : String(seed);
}

/** Encoders silently turn a lone surrogate into U+FFFD, which would give two names one seed. */
export function checkWellFormed(text: string, what: string): string {
  if (text.isWellFormed()) return text;
  const cause = "holds a lone surrogate, which has no UTF-8 form. Was it cut in the middle of a character?";
  throw new SeedingError("invalid-text", `The ${what} ${describe(text)} ${cause}`);
}

export function checkTaskId(value: unknown): string {
  if (typeof value === "string") return checkWellFormed(value, "task id");
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  throw new SeedingError("invalid-task-id", `The task id is ${describe(value)}. Pass a string or an integer.`);
}

export const isIndex = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

export function checkRepetition(value: unknown): number {
  if (isIndex(value)) return value;
  throw new SeedingError("invalid-repetition", `The repetition is ${describe(value)}. Pass an integer from 0 up.`);
}

export function checkPath(value: unknown): string {
  if (typeof value === "string") return checkWellFormed(value, "path");
  throw new SeedingError("invalid-path", `The component's name is ${describe(value)}. Pass a string.`);
}

/** Checks what a custom generator gave as the seed of `path`. */
export function checkDerivedSeed(value: unknown, path: string): number {
  if (isIndex(value)) return value;
  const mend =
    value instanceof Promise
      ? "Derivation is synchronous: fetch remote seeds before the run."
      : "A seed is an integer from 0 to 2^53 - 1.";
  throw new SeedingError(
    "invalid-derived-seed",
    `The generator gave ${describe(value)} for ${describe(path)}. ${mend}`,
  );
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A class instance would pass for empty options. This does not name `Object.prototype`, which differs in Jest. */
function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
}

/** Refuses anything but a plain object with known keys: a misspelled option would silently give other seeds. */
export function checkOptions(options: unknown, known: readonly string[], owner: string): void {
  if (!isPlainObject(options)) {
    const expected = `options as { ${known.join(", ")} }`;
    throw new SeedingError("invalid-options", `${owner} takes ${expected}, not ${describe(options)}.`);
  }
  for (const key in options) {
    if (known.includes(key)) continue;
    const mend = `Its options are ${known.join(", ")}.`;
    throw new SeedingError("invalid-options", `${owner} has no option ${describe(key)}. ${mend}`);
  }
}

export function checkFlag(value: unknown, name: string): boolean {
  if (typeof value === "boolean") return value;
  throw new SeedingError("invalid-options", `The option ${name} is ${describe(value)}. Pass true or false.`);
}

/** Refuses stored data of any format but 1, and says so plainly when it comes from a later release. */
export function checkFormat(format: unknown, what: string): void {
  if (format === 1) return;
  const mend = typeof format === "number" && format > 1 ? " Upgrade seedpath to open it." : "";
  throw new SeedingError(
    "unsupported-format",
    `The ${what} has format ${describe(format)}; this release reads format 1.${mend}`,
  );
}
