import { checkWellFormed } from "./checks.js";
import { describe, SeedingError } from "./errors.js";
import { hexDigest, netstring } from "./schemes.js";

const ID_DIGITS = 16;

/**
 * Makes an id for a task or item that has none, by hashing the texts that identify it. The texts are used exactly as
 * they are, and both their order and the boundaries between them affect the id. Rule select-10 defines it.
 *
 * @example
 * ```ts
 * contentId("What is 2+2?", "4"); // => "663cacc09d9f6b94"
 * ```
 * @throws A `SeedingError` when there is no text, or a value is not well-formed text.
 */
export function contentId(...texts: string[]): string {
  if (texts.length === 0)
    throw new SeedingError("invalid-text", "contentId needs at least one text, or every row would get the same id.");
  const netstrings = texts.map((text) => {
    if (typeof text === "string") return netstring(checkWellFormed(text, "text"));
    throw new SeedingError(
      "invalid-text",
      `contentId takes texts, not ${describe(text)}. Languages print other values differently, so convert it yourself.`,
    );
  });
  return hexDigest(netstrings.join("")).slice(0, ID_DIGITS);
}
