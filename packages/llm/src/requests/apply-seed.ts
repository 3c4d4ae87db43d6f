import { checkOptions } from "@seedpath/core/internal";
import type { SdkFields } from "@seedpath/spec/provider-table";
import { type JsonObject, withField } from "../json/fields.js";
import { planSeed, type SeedStatus } from "./plan.js";
import { checkPolicy, type Policy, SEED_OPTIONS, type SeedOptions } from "./policy.js";
import { findProvider, type ProviderId, type ProviderRef } from "./providers.js";

/** The object that has `Value` at a dotted path: `"a.b"` gives `{ a?: { b?: Value } }`. */
export type NestedField<Field, Value> = Field extends `${infer Key}.${infer Rest}`
  ? { [K in Key]?: NestedField<Rest, Value> }
  : Field extends string
    ? { [K in Field]?: Value }
    : Record<never, never>;

/** The SDK's parameters for one entry of `SdkFields`. */
export type SdkParams<Fields> = Fields extends [infer Seed, infer Required]
  ? NestedField<Seed, number> & NestedField<Required, boolean>
  : never;

/** What `seedParams` gives for a provider, such as `{ randomSeed?: number }`. */
export type SeedParams<P extends ProviderRef> = P extends ProviderId
  ? SdkParams<SdkFields[P]>
  : Record<string, unknown>;

function apply<Body>(policy: Policy, body: Body): { body: Body & JsonObject; status: SeedStatus } {
  const { status, writes } = planSeed(policy, body);
  const seeded = writes.reduce<unknown>((copy, [field, value]) => withField(copy, field, value), body);
  return { body: seeded as Body & JsonObject, status };
}

/**
 * Returns a copy of a request's body with the seed in the field that the endpoint reads. The body that you pass is
 * never changed. Use this when you post the body yourself. With an SDK, use `seedParams`, because some SDKs remove
 * fields that they do not know by that name.
 *
 * @example
 * ```ts
 * applySeed("mistral", { model: "m" }, 7); // => { body: { model: "m", random_seed: 7 }, status: "sent" }
 * ```
 * @throws A `SeedingError` when the provider is unknown, takes no seed (`seed-unsupported`), or cannot take this one
 * (`seed-out-of-range`, `seed-reserved`).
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

/**
 * Returns the seed under the parameter name that the provider's SDK uses. Spread the result into the top level of the
 * SDK's call. Without a seed, the result is empty.
 *
 * @example
 * ```ts
 * seedParams("mistral", 7); // => { randomSeed: 7 }
 * ```
 * @throws A `SeedingError` when the provider is unknown, takes no seed (`seed-unsupported`), or cannot take this one
 * (`seed-out-of-range`, `seed-reserved`).
 */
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
