// How the vectors write values that JSON has no exact form for.
import type { SeedOptions } from "./requests/policy.js";
import type { ProviderId } from "./requests/providers.js";

export interface ApplyInput {
  provider: ProviderId;
  body: Record<string, unknown>;
  seed: string | null | boolean | { float: string } | { text: string };
  on_unsupported: SeedOptions["onUnsupported"];
}

export const decodeFloat = (bits: string): number => Buffer.from(bits, "hex").readDoubleBE();

/** Some test vectors pass a value of the wrong type on purpose, so the result is only cast to a number. */
export function decodeSeed(seed: ApplyInput["seed"]): number | undefined {
  if (seed === null) return undefined;
  if (typeof seed === "string") return Number(seed);
  if (typeof seed === "boolean") return seed as never;
  return "text" in seed ? (seed.text as never) : decodeFloat(seed.float);
}
