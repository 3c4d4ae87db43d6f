import { sha256 } from "#sha256";
import { describe, SeedingError } from "./errors.js";

/**
 * How a seed is hashed. `classic` gives the same 31-bit seeds as MASEval. `wide` gives 53-bit seeds, and encodes its
 * inputs so that two different ones never hash the same text.
 */
export type Scheme = "classic" | "wide";

/**
 * The text that is hashed is `head + tail`. The two parts are separate so that a generator has to build its head only
 * once.
 */
export interface SchemeRules {
  head(globalSeed: string, task: string, repetition: string | undefined): string;
  tail(path: string): string;
  seed(message: string): number;
}

export const schemes: Record<Scheme, SchemeRules> = {
  classic: {
    head: (globalSeed, task, repetition) =>
      repetition === undefined ? `${globalSeed}:${task}:` : `${globalSeed}:${task}:${repetition}:`,
    tail: (path) => path,
    seed: (message) => bigEndianWord(sha256(message), 0) & 0x7fffffff,
  },
  wide: {
    head: (globalSeed, task, repetition) => netstring(globalSeed) + netstring(task) + netstring(repetition ?? ""),
    tail: netstring,
    seed(message) {
      const digest = sha256(message);
      return bigEndianWord(digest, 0) * 2 ** 21 + (bigEndianWord(digest, 4) >>> 11);
    },
  },
};

/** The whole message of one seed. A constant seed has no repetition. */
export function messageOf(
  scheme: Scheme,
  globalSeed: string,
  task: string,
  repetition: string | undefined,
  path: string,
): string {
  return schemes[scheme].head(globalSeed, task, repetition) + schemes[scheme].tail(path);
}

export function bigEndianWord(digest: string, at: number): number {
  const high = (digest.charCodeAt(at) << 24) | (digest.charCodeAt(at + 1) << 16);
  return (high | (digest.charCodeAt(at + 2) << 8) | digest.charCodeAt(at + 3)) >>> 0;
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

/** The first bytes of SHA-256 in hex, or all 32. */
export function hexDigest(text: string, bytes = 32): string {
  const digest = sha256(text);
  const pairs: (string | undefined)[] = [];
  for (let at = 0; at < bytes; at++) pairs.push(HEX_BYTES[digest.charCodeAt(at)]);
  return pairs.join("");
}

/** The first 128 bits of SHA-256 in hex. Recordings and call logs identify a request by this digest. */
export const shortDigest = (text: string): string => hexDigest(text, 16);

export function netstring(text: string): string {
  // Encoding costs as much as the hash, and most names are ASCII.
  const byteCount = /^[ -~]*$/.test(text) ? text.length : new TextEncoder().encode(text).length;
  return `${byteCount}:${text},`;
}

export function checkScheme(value: unknown): Scheme {
  if (value === "classic" || value === "wide") return value;
  throw new SeedingError("invalid-scheme", `There is no scheme ${describe(value)}. Choose "classic" or "wide".`);
}
