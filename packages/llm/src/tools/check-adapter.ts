import { SeedingError } from "@seedpath/core";
import { describe, isRecord } from "@seedpath/core/internal";
import { findProvider, type ProviderRef } from "../requests/providers.js";
import { type AdapterCase, casesFor } from "./adapter-cases.js";

/** Your function that adds a seed to a request. It returns the body to send, or throws to refuse the seed. */
export type ProviderAdapter = (body: Record<string, unknown>, seed: number | undefined) => object | Promise<object>;

/** What `checkProviderAdapter` found. */
export interface AdapterCheck {
  ok: boolean;
  /** How many cases were run. */
  cases: number;
  /**
   * The cases that failed. Each has its id, the rule of the spec that it tests, and in `hunts` the mistake that it is
   * meant to catch.
   */
  failures: { id: string; rule: string; hunts: string; message: string }[];
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const isSameJson = (a: unknown, b: unknown): boolean =>
  JSON.stringify(a, withSortedKeys) === JSON.stringify(b, withSortedKeys);

async function findFault(
  adapter: ProviderAdapter,
  { body, seed, sent: wanted }: AdapterCase,
): Promise<string | undefined> {
  const given = structuredClone(body);
  const call = `For the seed ${describe(seed)} and the body ${JSON.stringify(body)}`;
  let sent: string;
  try {
    sent = JSON.stringify(await adapter(given as Record<string, unknown>, seed as number)) ?? "null";
  } catch (error) {
    return wanted === undefined ? undefined : `${call} it threw ${error}, and should send ${JSON.stringify(wanted)}.`;
  }
  if (wanted === undefined) return `${call} it sent ${sent}, and should refuse.`;
  if (!isSameJson(given, body)) return `${call} it changed the caller's object.`;
  return isSameJson(JSON.parse(sent), wanted)
    ? undefined
    : `${call} it sent ${sent}, and should send ${JSON.stringify(wanted)}.`;
}

/**
 * Tests your own adapter for an endpoint of the table, or for one from `defineProvider`. Any error that the adapter
 * throws counts as refusing the seed.
 *
 * @example
 * ```ts
 * const gateway = defineProvider("openai-compatible", { id: "gateway", wire_field: "sampling.seed" });
 * const { ok, failures } = await checkProviderAdapter(gateway, myAdapter);
 * ```
 * @throws A `SeedingError` when the provider is unknown, or the adapter is no function.
 */
export async function checkProviderAdapter(provider: ProviderRef, adapter: ProviderAdapter): Promise<AdapterCheck> {
  if ((typeof provider !== "string" && !isRecord(provider)) || typeof adapter !== "function") {
    throw new SeedingError(
      "invalid-options",
      "checkProviderAdapter takes a provider and a function (body, seed) => body.",
    );
  }
  const cases = casesFor(findProvider(provider));
  const failures: AdapterCheck["failures"] = [];
  for (const each of cases) {
    const message = await findFault(adapter, each);
    if (message) failures.push({ id: each.id, rule: each.rule, hunts: each.hunts, message });
  }
  return { ok: failures.length === 0, cases: cases.length, failures };
}
