// Which row of the provider table an AI SDK model talks to, and where on the wire its seed must then be.
import { providerTable } from "@seedpath/spec/provider-table";
import type { Provider } from "@seedpath/spec/types/providers";
import { globSource } from "../../json/patterns.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";

export interface Endpoint {
  row: Provider;
  /** True when the client is known to write the seed in a field that this endpoint does not read. */
  isDropped: boolean;
  /** The fields of the request's body in which a seed counts as sent. */
  seedFields: string[];
}

const fieldsOf = (rows: Provider[]): string[] =>
  rows.flatMap(({ wire_field, wire_alias }) => [wire_field, wire_alias]).filter((field) => field !== null);

/**
 * A name that the table lists exactly belongs to the vendor's own client. A name that only matches a wildcard may be a
 * label that the user chose, such as `deepseek-local`.
 */
function rowByName(name: string): { row: Provider; isCertain: boolean } {
  const matches = providerTable
    .flatMap((row) => (row.ai_sdk_names ?? []).map((glob) => ({ row, glob, isCertain: glob === name })))
    .filter(({ glob }) => new RegExp(`^${globSource(glob, ".*")}$`, "s").test(name));
  const [best] = matches.sort((a, b) => Number(b.isCertain) - Number(a.isCertain) || b.glob.length - a.glob.length);
  return best as (typeof matches)[number];
}

export function endpointOf(clientName: string, chosen: ProviderRef | undefined): Endpoint {
  const client = rowByName(clientName);
  const row = findProvider(chosen ?? client.row);
  if (chosen === undefined && !client.isCertain) return { row, seedFields: fieldsOf(providerTable), isDropped: false };
  // Rows that share a name are one server's endpoints, such as Ollama's own and its OpenAI-compatible one.
  const sharesName = ({ id, ai_sdk_names = [] }: Provider): boolean =>
    id !== row.id && ai_sdk_names.some((name) => row.ai_sdk_names?.includes(name));
  const isListed = typeof chosen !== "object";
  const seedFields = fieldsOf([row, ...(isListed ? providerTable.filter(sharesName) : [])]);
  // The OpenAI-compatible client sends `seed` whatever label it has, even a vendor's name. So only the request that is
  // really sent can show whether the seed was dropped.
  const mayBeLabel = chosen !== undefined && seedFields.includes("seed") && /\.(chat|completion)$/.test(clientName);
  // What the table says about a vendor's own client is overridden only by a corrected row with the same id.
  if (mayBeLabel || !client.isCertain || client.row.id === row.id) return { row, seedFields, isDropped: false };
  if (client.row.wire_field === null) return { row: client.row, seedFields, isDropped: false };
  return { row, seedFields, isDropped: row.wire_field !== null && !seedFields.includes(client.row.wire_field) };
}

/**
 * Only raw chunks hold the fingerprint, so they are requested. A gateway's client is the exception, because it would
 * send that setting to the server with all the others.
 */
export function readsRawChunks(clientName: string, row: Provider): boolean {
  return row.fingerprint_field !== null && !rowByName(clientName).row.serves_any_vendor;
}
