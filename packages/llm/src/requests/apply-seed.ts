import { checkOptions } from "@seedpath/core/internal";
import type { SdkFields } from "@seedpath/spec/provider-table";
import { type JsonObject, withField } from "../json/fields.js";
import { planSeed, type SeedStatus } from "./plan.js";
import { checkPolicy, type Policy, SEED_OPTIONS, type SeedOptions } from "./policy.js";
import { findProvider, type ProviderId, type ProviderRef } from "./providers.js";

type Nested<Field, Value> = Field extends `${infer Key}.${infer Rest}`
  ? { [K in Key]?: Nested<Rest, Value> }
  : Field extends string
    ? { [K in Field]?: Value }
    : Record<never, never>;

type Params<Fields> = Fields extends [infer Seed, infer Required]
  ? Nested<Seed, number> & Nested<Required, boolean>
  : never;

/** What `seedParams` gives for a provider, such as `{ randomSeed?: number }`. */
export type SeedParams<P extends ProviderRef> = P extends ProviderId ? Params<SdkFields[P]> : Record<string, unknown>;

function apply<Body>(policy: Policy, body: Body): { body: Body & JsonObject; status: SeedStatus } {
  const { status, writes } = planSeed(policy, body);
  const seeded = writes.reduce<unknown>((copy, [field, value]) => withField(copy, field, value), body);
  return { body: seeded as Body & JsonObject, status };
}

/**
 * The body as it goes on the wire, with the seed in the endpoint's field. The given body is never changed.
 * Post it yourself: some SDKs strip the wire's spelling, and need `seedParams`.
 */
export function applySeed<Body extends object>(
  provider: ProviderRef,
  body: Body,
  seed: number | undefined,
  options: SeedOptions = {},
): { body: Body & Record<string, unknown>; status: SeedStatus } {
  checkOptions(options, SEED_OPTIONS, "applySeed");
  return apply(checkPolicy(findProvider(provider), seed, options), body);
}

/** The seed as the SDK in the provider's row spells it, to spread at the top of a call. Without a seed it is empty. */
export function seedParams<P extends ProviderRef>(
  provider: P,
  seed: number | undefined,
  options: SeedOptions = {},
): SeedParams<P> {
  checkOptions(options, SEED_OPTIONS, "seedParams");
  const row = findProvider(provider);
  const asSdk = { ...row, wire_field: row.sdk_field };
  return apply(checkPolicy(asSdk, seed, options), {}).body as SeedParams<P>;
}
