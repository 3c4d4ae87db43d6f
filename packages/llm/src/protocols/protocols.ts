import { protocolTable } from "@seedpath/spec/protocol-table";
import type { WireProtocol } from "@seedpath/spec/types/protocols";
import { allValuesAt, valuesAt } from "../json/patterns.js";

const { protocols, generation_signs: signs } = protocolTable;

export const findProtocol = (id: unknown): WireProtocol | undefined => protocols.find((record) => record.id === id);

/** For a call that no other record describes. */
export const plainJson = (): WireProtocol => findProtocol("json") as WireProtocol;

/**
 * One server may speak several protocols. So if the path belongs to another protocol than the one that the row names,
 * the path decides.
 */
export function protocolFor(row: { id: string; protocol?: string }, ending: string, path: string): WireProtocol {
  const named = findProtocol(row.protocol);
  if (named && (named.paths.length === 0 || named.paths.includes(ending))) return named;
  // A server may speak its own protocol at one path, and OpenAI's at the same path under /v1.
  const native = findProtocol(row.id);
  if (native?.paths.includes(ending) && !path.endsWith(`/v1${ending}`)) return native;
  return protocols.find(({ paths }) => paths.includes(ending)) ?? named ?? plainJson();
}

/** For a POST that is no generation call. Most have no record, and then any JSON without an error will do. */
export function protocolOfOtherJob(path: string): WireProtocol {
  const isAt = ({ paths }: WireProtocol): boolean =>
    paths.some((ending) => namesOtherJob(ending) && path.endsWith(ending));
  return protocols.find(isAt) ?? plainJson();
}

/**
 * The fields that hold credentials in any protocol. Gateways pass one vendor's fields on in another vendor's protocol,
 * so all of them are looked for in every request.
 */
export const credentialFields = (): string[] => [...new Set(protocols.flatMap(({ credentials }) => credentials))];

export function keyHeaders(header: string, key: string): Record<string, string> {
  return { [header]: header === "authorization" ? `Bearer ${key}` : key };
}

/** Counting tokens and embedding take the same bodies as generating does, so only the path tells them apart. */
export function namesOtherJob(path: string): boolean {
  const job = path.split("/").slice(-2).join("/").toLowerCase();
  return signs.other_jobs.some((word) => job.includes(word));
}

export function looksLikeGeneration(path: string, body: unknown): boolean {
  const hasAny = (fields: string[]): boolean => allValuesAt(body, fields).length > 0;
  const namesModel = valuesAt(body, "model").length > 0;
  return !namesOtherJob(path) && (hasAny(signs.fields) || (namesModel && hasAny(signs.beside_model)));
}
