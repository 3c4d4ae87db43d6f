import { providerTable } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";
import { checkWritable, readField, siblingOf } from "../json/fields.js";
import { type Policy, warnOfOmission } from "./policy.js";
import { findSeedProblem } from "./range.js";

/**
 * What happened to a request's seed. `sent`: seedpath added it. `kept`: the request already had a seed, which was left
 * in place. `unseeded`: there was no seed to send. `omitted`: there was a seed, but it could not be sent to this
 * endpoint.
 */
export type SeedStatus = "sent" | "kept" | "unseeded" | "omitted";

/**
 * The changes to make to a body. Planning them is separate from making them, because some callers have the body as an
 * object and others as text.
 */
export interface Plan {
  status: SeedStatus;
  /** The seed that applies. When the status is `kept`, it is the one that was already in the body. */
  seed: number | bigint | undefined;
  writes: [field: string, value: unknown][];
}

export function seedField({ wire_field, wire_alias }: Provider, body: unknown): string | null {
  const aliased = wire_alias !== null && readField(body, wire_alias.split(".")[0] as string) !== undefined;
  return aliased ? wire_alias : wire_field;
}

let topLevelFields: string[] | undefined;

/**
 * Warns of a seed under the field name of another endpoint. Such a field is never removed, but the user must not assume
 * that it seeds the request.
 */
function warnOfStraySeed({ provider, warn }: Policy, field: string | null, body: unknown): void {
  topLevelFields ??= [
    ...new Set(providerTable.flatMap(({ wire_field }) => (wire_field && !wire_field.includes(".") ? wire_field : []))),
  ];
  const stray = topLevelFields.find((name) => name !== field && readField(body, name) !== undefined);
  if (stray === undefined) return;
  const reads = field === null ? "takes no seed" : `reads its seed from ${field}`;
  const message = `A request has its own field ${stray}, which is sent as it is. ${provider.id} ${reads}, and may ignore or refuse that field.`;
  warn({ code: "stray-seed", message });
}

const OWN_SEED = "The seed already in the request";

export function planSeed(policy: Policy, body: unknown): Plan {
  const { provider, seed } = policy;
  const field = seedField(provider, body);
  const isReplaced = policy.replacesOwnSeed === true && seed !== undefined;
  const own = field === null || isReplaced ? undefined : (readField(body, field) as Plan["seed"]);
  if (seed === undefined) {
    const usable = own !== undefined && !findSeedProblem(provider, own, OWN_SEED);
    return usable ? { status: "kept", seed: own, writes: [] } : { status: "unseeded", seed, writes: [] };
  }
  warnOfStraySeed(policy, field, body);
  if (field === null) {
    warnOfOmission(policy, provider.id);
    return { status: "omitted", seed, writes: [] };
  }
  const problem = own === undefined ? undefined : findSeedProblem(provider, own, OWN_SEED);
  if (problem) throw problem;
  const wanted: Plan["writes"] = [[field, seed], ...Object.entries(provider.requires)];
  const writes = wanted.filter(([place]) => (place === field ? own : readField(body, place)) === undefined);
  for (const [place] of writes) checkWritable(body, place);
  if (readField(body, siblingOf(field, "temperature")) === 0) {
    const message = `A request to ${provider.id} has a seed and temperature 0, so every seed gives the same reply.`;
    policy.warn({ code: "temperature-zero", message });
  }
  return { status: own === undefined ? "sent" : "kept", seed: own ?? seed, writes };
}
