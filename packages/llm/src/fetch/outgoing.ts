// The many forms in which fetch takes a request, as one.
import type { SeedingError } from "@seedpath/core";

export type FetchInput = Parameters<typeof fetch>[0];

export interface Outgoing {
  input: FetchInput;
  init: RequestInit | undefined;
  url: URL;
  method: string;
  headers: RequestInit["headers"];
  signal: AbortSignal | undefined;
}

/** By shape, because a client may bring the Request class of its own copy of undici. */
const isRequest = (input: FetchInput): input is Request => typeof input === "object" && "url" in input;

export function readOutgoing(input: FetchInput, init: RequestInit | undefined): Outgoing {
  const request = isRequest(input) ? input : undefined;
  return {
    input,
    init,
    // The base is never contacted. It lets a path be read when the inner fetch takes relative URLs.
    url: new URL(request?.url ?? String(input), "relative:/"),
    method: (init?.method ?? request?.method ?? "GET").toUpperCase(),
    headers: init?.headers ?? request?.headers,
    signal: init?.signal ?? request?.signal,
  };
}

/** Without building a Headers object, which costs more than all the rest of seeding. */
function hasHeader({ headers }: Outgoing, name: string): boolean {
  if (!headers) return false;
  if ("has" in headers && typeof headers.has === "function") return headers.has(name);
  const names = Array.isArray(headers) ? headers.map(([key]) => key) : Object.keys(headers);
  return names.some((key) => key?.toLowerCase() === name);
}

/** A body that is not a string. Reading uses up a stream, so the bytes must be sent in its place. */
export async function readBytes({ input, init }: Outgoing): Promise<Uint8Array<ArrayBuffer>> {
  const source = !init?.body && isRequest(input) ? input.clone() : new Response(init?.body);
  return new Uint8Array(await source.arrayBuffer());
}

export function withBody(outgoing: Outgoing, body: string | Uint8Array<ArrayBuffer>): RequestInit {
  const type = outgoing.init?.body instanceof Blob && !hasHeader(outgoing, "content-type") && outgoing.init.body.type;
  if (!type && !hasHeader(outgoing, "content-length")) return { ...outgoing.init, body };
  const headers = new Headers(outgoing.headers);
  headers.delete("content-length");
  if (type) headers.set("content-type", type);
  return { ...outgoing.init, headers, body };
}

/**
 * The SDKs that send this header, those of OpenAI and Anthropic among them, retry whatever a fetch throws and then
 * report "Connection error". They get the refusal as a final 400, whose message they show. Everyone else gets the error.
 */
export function refuse(outgoing: Outgoing, error: SeedingError): Response {
  if (!hasHeader(outgoing, "x-stainless-retry-count")) throw error;
  const body = { type: "error", error: { type: error.name, code: error.code, message: error.message } };
  return Response.json(body, { status: 400, headers: { "x-should-retry": "false" } });
}
