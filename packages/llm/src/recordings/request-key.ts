import { createHash } from "node:crypto";
import { describe } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import { canonicalJson } from "../fetch/json-text.js";
import type { Outgoing } from "../fetch/outgoing.js";
import type { SeededText } from "../fetch/seed-text.js";
import type { Policy } from "../policy.js";

export type RecordedRequest = Pick<Recording, "key" | "provider" | "seed" | "status" | "request">;

/** These choose the API's version or form. Any other parameter or header may be a credential, and is never looked at. */
const QUERY_NAMES = ["alt", "api-version", "beta"];
const HEADER_NAMES = ["anthropic-beta", "openai-beta"];

function pick(names: string[], source: { get(name: string): string | null }): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, source.get(name)]).filter(([, value]) => value));
}

/** The host is left out, so that a recording outlives a server's address. */
export function identify({ provider, seed }: Policy, { url, headers }: Outgoing, seeded: SeededText): RecordedRequest {
  const target = {
    path: url.pathname,
    query: pick(QUERY_NAMES, url.searchParams),
    headers: pick(HEADER_NAMES, new Headers(headers)),
  };
  const head = { provider: provider.id, seed: seed ?? null };
  const body = canonicalJson(seeded.text);
  const identity = `[${canonicalJson(JSON.stringify({ ...head, ...target }))},${body}]`;
  const key = createHash("sha256").update(identity).digest("hex").slice(0, 32);
  return { key, ...head, status: seeded.status, request: { ...target, body: JSON.parse(seeded.text) } };
}

/** Enough of a request for its author to know it. */
export function nameRequest({ provider, seed, request: { path, body } }: RecordedRequest): string {
  const prompt = [body.messages ?? body.contents ?? body.input ?? body.prompt].flat().at(-1);
  const text = JSON.stringify(prompt) ?? "";
  const last = text && `, ending in ${text.length > 200 ? `${text.slice(0, 200)}...` : text}`;
  const model = body.model === undefined ? "" : `model ${describe(body.model)}, `;
  return `the ${provider} request to ${path} (${model}seed ${seed ?? "none"}${last})`;
}
