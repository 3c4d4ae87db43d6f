import { SeedingError } from "@seedpath/core";
import { type JsonObject, keysOf, readField, withField } from "../../json/fields.js";
import { appendField, sourceOfField, spliceField } from "../../json/splice.js";
import { type Plan, planSeed, seedField } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";

export interface SeededText extends Pick<Plan, "status" | "seed"> {
  /** The body to send. */
  text: string;
}

/**
 * Replaces a seed beyond 2^53 in the parsed body with a bigint. JSON.parse rounds a seed that is written in plain
 * digits, which could move it across the bounds of int64, so it is read again from the text. A seed with a point or an
 * exponent stands for its rounded value, by rule providers-8.
 */
export function withExactSeed({ provider }: Policy, parsed: JsonObject, text: string): JsonObject {
  const field = seedField(provider, parsed);
  const own = field === null ? undefined : readField(parsed, field);
  if (field === null || typeof own !== "number" || Number.isSafeInteger(own)) return parsed;
  const source = sourceOfField(text, field);
  if (/^-?\d+$/.test(source)) return withField(parsed, field, BigInt(source));
  return Number.isInteger(own) ? withField(parsed, field, BigInt(own)) : parsed;
}

export function seedText(policy: Policy, given: string, parsed: JsonObject): SeededText {
  const { status, seed, writes } = planSeed(policy, withExactSeed(policy, parsed, given));
  const text = writes.reduce((spliced, [field, value], index) => {
    const isNew = index === 0 && !Object.hasOwn(parsed, keysOf(field)[0] as string);
    return (isNew ? appendField : spliceField)(spliced, field, value);
  }, given);
  return { status, seed, text };
}

export function unreadableBody(pathname: string): SeedingError {
  const cause = `The body of the call to ${pathname} is not a JSON object in UTF-8, so it cannot be seeded or recorded.`;
  return new SeedingError("invalid-request-body", `${cause} Send JSON, and compress it only after seededFetch.`);
}
