import { sha256 } from "#sha256";
import { describe, SeedingError } from "./errors.js";

/** `classic` equals MASEval and gives 31 bits. `wide` gives 53 bits from an unambiguous message. */
export type Scheme = "classic" | "wide";

/** A message is `head + tail`. They are apart so that a generator builds its head only once. */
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

/** 128 bits, which is what recordings and call logs name a request by. */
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
