// A mistake in hashing or in reading the digest fails every case, so each case's own hint (`hunts`) would mislead. This
// module recognises such mistakes.
import { createHash } from "node:crypto";
import type { Answer } from "@seedpath/spec/answer";

type Reading = (digest: Buffer) => number | bigint;

interface Diagnosis {
  rule: string;
  hunts: string;
}

interface Scheme {
  rule: string;
  read: Reading;
  misreadings: Record<string, Reading>;
}

const SCHEMES: Record<string, Scheme> = {
  classic: {
    rule: "classic-3",
    read: (digest) => digest.readUInt32BE() & 0x7fffffff,
    misreadings: {
      "not clearing the top bit": (digest) => digest.readUInt32BE(),
      "a signed read, without clearing the top bit": (digest) => digest.readInt32BE(),
      "an absolute value in place of the mask": (digest) => Math.abs(digest.readInt32BE()),
      "a shift in place of the mask": (digest) => digest.readUInt32BE() >>> 1,
      "modulo 2^31 - 1 in place of the mask": (digest) => digest.readUInt32BE() % 0x7fffffff,
      "little-endian order": (digest) => digest.readUInt32LE() & 0x7fffffff,
      "the digest's last 4 bytes": (digest) => digest.readUInt32BE(28) & 0x7fffffff,
    },
  },
  wide: {
    rule: "wide-3",
    read: (digest) => digest.readBigUInt64BE() >> 11n,
    misreadings: {
      "no shift": (digest) => digest.readBigUInt64BE(),
      "a signed shift": (digest) => digest.readBigInt64BE() >> 11n,
      "a mask in place of the shift": (digest) => BigInt.asUintN(53, digest.readBigUInt64BE()),
      "rounding to a double before the shift": (digest) => BigInt(Number(digest.readBigUInt64BE())) >> 11n,
      "little-endian order": (digest) => digest.readBigUInt64LE() >> 11n,
    },
  },
};

const MISENCODINGS: Record<string, (message: string) => Buffer> = {
  "hashing UTF-16 in place of UTF-8": (message) => Buffer.from(message, "utf16le"),
  "hashing a line feed after the message": (message) => Buffer.from(`${message}\n`),
  "hashing a terminating zero byte": (message) => Buffer.from(`${message}\0`),
};

const sha256 = (data: string | Buffer): Buffer => createHash("sha256").update(data).digest();

/** The known mistake that turns a derivation's right message into exactly this wrong seed, if there is one. */
export function diagnose(profile: string, message: string | undefined, actual: Answer): Diagnosis | undefined {
  const scheme = SCHEMES[profile];
  if (!scheme || message === undefined || !("value" in actual)) return undefined;
  for (const [hunts, misread] of Object.entries(scheme.misreadings)) {
    if (String(misread(sha256(message))) === actual.value) return { rule: scheme.rule, hunts };
  }
  for (const [hunts, misencode] of Object.entries(MISENCODINGS)) {
    if (String(scheme.read(sha256(misencode(message)))) === actual.value) return { rule: "input-2", hunts };
  }
  if (actual.value !== Number(scheme.read(sha256(message)))) return undefined;
  return { rule: scheme.rule, hunts: "the right seed as a JSON number, where the protocol has a decimal string" };
}
