import { SeedingError } from "@seedpath/core";
import { isJsonObject, type JsonObject, parseJson, readField, withField } from "../fields.js";
import { type Plan, planSeed, seedField } from "../plan.js";
import type { Policy } from "../policy.js";
import { sourceOfField, spliceField } from "./json-text.js";

export interface SeededText extends Pick<Plan, "status" | "seed"> {
  /** The body to send. */
  text: string;
  /** The body as the caller gave it. */
  parsed: JsonObject;
}

/** JSON.parse has rounded a seed beyond 2^53, which would move it across the bounds of int64. */
function withExactSeed({ provider }: Policy, parsed: JsonObject, text: string): JsonObject {
  const field = seedField(provider, parsed);
  const own = field === null ? undefined : readField(parsed, field);
  if (field === null || typeof own !== "number" || Number.isSafeInteger(own)) return parsed;
  const source = sourceOfField(text, field);
  return /^-?\d+$/.test(source) ? withField(parsed, field, BigInt(source)) : parsed;
}

/** `undefined` when the text is not a JSON object. */
export function seedText(policy: Policy, given: string): SeededText | undefined {
  const parsed = parseJson(given);
  if (!isJsonObject(parsed)) return undefined;
  const { status, seed, writes } = planSeed(policy, withExactSeed(policy, parsed, given));
  const text = writes.reduce((spliced, [field, value]) => spliceField(spliced, field, value), given);
  return { status, seed, text, parsed };
}

export function unreadableBody(pathname: string): SeedingError {
  const cause = `The body of the call to ${pathname} is not a JSON object in UTF-8, so it cannot be seeded or recorded.`;
  return new SeedingError("invalid-request-body", `${cause} Send JSON, and compress it only after seededFetch.`);
}
