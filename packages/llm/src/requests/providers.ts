import { SeedingError } from "@seedpath/core";
import { checkOptions, describe, isRecord } from "@seedpath/core/internal";
import { providerTable, type SdkFields } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";
import { findProtocol } from "../protocols/protocols.js";
import { countUsable } from "./range.js";

/** The name of an endpoint in the provider table, such as `openai-chat`. */
export type ProviderId = keyof SdkFields;

/** An id from the table, or an entry made by `defineProvider`. */
export type ProviderRef = ProviderId | Provider;

const isText = (value: unknown): value is string => typeof value === "string";
const isField = (value: unknown): boolean => value === null || (isText(value) && /^[^.]+(\.[^.]+)*$/.test(value));
const isBound = (value: unknown): boolean =>
  value === null || Number.isSafeInteger(value) || (isText(value) && /^-?[1-9][0-9]*$/.test(value));
const isPath = (value: unknown): boolean => isText(value) && /^[/:].*[^/]$/.test(value);

const FIELD = [isField, "keys joined by dots, or null"] as const;
const BOUND = [isBound, "an integer or null"] as const;

/** The columns that decide what is sent. The others are only read by people. */
const COLUMN_CHECKS: Partial<Record<keyof Provider, readonly [(value: unknown) => boolean, string]>> = {
  id: [(value) => isText(value) && value !== "", "a name"],
  paths: [(value) => Array.isArray(value) && value.length > 0 && value.every(isPath), 'a list such as ["/generate"]'],
  wire_field: FIELD,
  wire_alias: FIELD,
  sdk_field: FIELD,
  fingerprint_field: FIELD,
  min: BOUND,
  max: BOUND,
  reserved: [(value) => Array.isArray(value) && value.every(Number.isSafeInteger), "a list of integers"],
  requires: [isRecord, "an object of values by field"],
  protocol: [
    (value) => value === undefined || findProtocol(value) !== undefined,
    'the id of a protocol, such as "openai-chat" or "json"',
  ],
  key_header: [(value) => value === undefined || (isText(value) && /^[\w-]+$/.test(value)), "the name of a header"],
  also_serves: [(value) => value === undefined || (Array.isArray(value) && value.every(isText)), "a list of ids"],
  no_seed_beside: [(value) => value === undefined || isText(value), "keys joined by dots"],
};

let knownColumns: string[] | undefined;

function columns(): string[] {
  knownColumns ??= [...new Set(providerTable.flatMap(Object.keys))];
  return knownColumns;
}

function checkEntry(entry: Provider): Provider {
  checkOptions(entry, columns(), "A provider entry");
  for (const [column, [isValid, expected]] of Object.entries(COLUMN_CHECKS)) {
    const value = entry[column as keyof Provider];
    if (isValid(value)) continue;
    const fix = `Pass ${expected}. defineProvider(base, changes) fills in what you leave out.`;
    throw new SeedingError("invalid-options", `A provider entry's ${column} is ${describe(value)}. ${fix}`);
  }
  if (countUsable(entry) > 0) return entry;
  throw new SeedingError("invalid-options", `The range of ${describe(entry.id)} holds no usable seed from 0 up.`);
}

export function findProvider(provider: ProviderRef): Provider {
  if (isRecord(provider)) return checkEntry(provider as Provider);
  const row = providerTable.find(({ id }) => id === provider);
  if (row) return row;
  const ids = providerTable.map(({ id }) => id);
  const start = isText(provider) ? provider.toLowerCase().slice(0, 4) : undefined;
  const near = start ? ids.filter((id) => id.startsWith(start)) : [];
  const fix = near.length > 0 ? `Did you mean ${near.join(" or ")}?` : `The ids are ${ids.join(", ")}.`;
  throw new SeedingError("unknown-provider", `There is no provider ${describe(provider)}. ${fix}`);
}

/**
 * A copy of the provider table.
 *
 * @example
 * ```ts
 * listProviders().find(({ id }) => id === "mistral")?.wire_field; // => "random_seed"
 * ```
 */
export function listProviders(): Provider[] {
  return structuredClone(providerTable);
}

/**
 * Returns a copy of the provider `base` with some columns changed. Use it to describe a new endpoint or to correct a
 * listed one, and pass the result wherever a provider's id is accepted.
 *
 * @example
 * ```ts
 * const gateway = defineProvider("openai-compatible", { id: "gateway", wire_field: "sampling.seed" });
 * applySeed(gateway, {}, 7).body; // => { sampling: { seed: 7 } }
 * ```
 * @throws A `SeedingError` when `base` is unknown, or `changes` has an unknown column or a value that the column
 * cannot have.
 */
export function defineProvider(base: ProviderRef, changes: Partial<Provider>): Provider {
  checkOptions(changes, columns(), "defineProvider");
  // When `wire_field` changes, the base's alias and SDK field no longer apply, so they are reset.
  const spellings = "wire_field" in changes && { wire_alias: null, sdk_field: changes.wire_field ?? null };
  return structuredClone(checkEntry({ ...findProvider(base), ...spellings, ...changes }));
}
