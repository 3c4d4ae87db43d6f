import { describe, SeedingError } from "./errors.js";

/**
 * The one integer that you choose for an experiment. It is a safe integer or a bigint, and may be negative. 0 is a seed
 * like any other.
 */
export type GlobalSeed = number | bigint;

/** Python refuses to print a longer integer, so no Python program could check such a seed. */
const MAX_SEED_DIGITS = 4300;
const SEED_BOUND = 10n ** BigInt(MAX_SEED_DIGITS);

function tooManyDigits(): SeedingError {
  return new SeedingError("invalid-global-seed", `A global seed may have at most ${MAX_SEED_DIGITS} digits.`);
}

/**
 * Reads a global seed from a flag or an environment variable: decimal digits and an optional minus, nothing else.
 *
 * @example
 * ```ts
 * parseSeed("42"); // => 42
 * parseSeed("9007199254740993"); // => 9007199254740993n
 * ```
 * @throws A `SeedingError` with the code `invalid-global-seed` for any other text, such as `4.2e1` or `042`.
 */
export function parseSeed(text: string): GlobalSeed {
  if (typeof text !== "string" || !/^(0|-?[1-9][0-9]*)$/.test(text)) {
    const fix = "Write a whole number such as 42 or -7, without spaces, leading zeros, a point or an exponent.";
    throw new SeedingError("invalid-global-seed", `${describe(text)} is not a seed. ${fix}`);
  }
  if (text.replace("-", "").length > MAX_SEED_DIGITS) throw tooManyDigits();
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

export function checkGlobalSeed(value: unknown): GlobalSeed {
  if (Number.isSafeInteger(value)) return value as number;
  if (typeof value !== "bigint") {
    const fix = "Pass a safe integer or a bigint; read text with parseSeed().";
    throw new SeedingError("invalid-global-seed", `The global seed is ${describe(value)}. ${fix}`);
  }
  if (value >= SEED_BOUND || -value >= SEED_BOUND) throw tooManyDigits();
  return value;
}

/**
 * Converts a global seed for storage. An unsafe integer becomes a string, because JSON readers would round the number.
 */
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
  const fix =
    value instanceof Promise
      ? "Derivation is synchronous: fetch remote seeds before the run."
      : "A seed is an integer from 0 to 2^53 - 1.";
  throw new SeedingError("invalid-derived-seed", `The generator gave ${describe(value)} for ${describe(path)}. ${fix}`);
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A class instance is refused, because it would be mistaken for empty options. The check does not compare with
 * `Object.prototype`, because Jest gives each test file its own.
 */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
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
    const fix = `Its options are ${known.join(", ")}.`;
    throw new SeedingError("invalid-options", `${owner} has no option ${describe(key)}. ${fix}`);
  }
}

export function checkFlag(value: unknown, name: string): boolean {
  if (typeof value === "boolean") return value;
  throw new SeedingError("invalid-options", `The option ${name} is ${describe(value)}. Pass true or false.`);
}

/** Refuses stored data of any format but 1, and says so plainly when it comes from a later release. */
export function checkFormat(format: unknown, what: string): void {
  if (format === 1) return;
  const fix = typeof format === "number" && format > 1 ? " Upgrade seedpath to open it." : "";
  throw new SeedingError(
    "unsupported-format",
    `The ${what} has format ${describe(format)}; this release reads format 1.${fix}`,
  );
}
