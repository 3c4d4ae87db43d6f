import { SeedingError } from "@seedpath/core";
import { type JsonObject, keysOf, readField, withField } from "../../json/fields.js";
import { appendField, sourceOfField, spliceField } from "../../json/splice.js";
import { type Plan, planSeed, seedField } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";

export interface SeededText extends Pick<Plan, "status" | "seed"> {
  /** The body to send. */
  text: string;
}

/** JSON.parse has rounded a seed beyond 2^53, which would move it across the bounds of int64. */
export function withExactSeed({ provider }: Policy, parsed: JsonObject, text: string): JsonObject {
  const field = seedField(provider, parsed);
  const own = field === null ? undefined : readField(parsed, field);
  if (field === null || typeof own !== "number" || Number.isSafeInteger(own)) return parsed;
  const source = sourceOfField(text, field);
  return /^-?\d+$/.test(source) ? withField(parsed, field, BigInt(source)) : parsed;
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
