// Converts the many forms in which fetch takes a request into a single form.
import { SeedingError } from "@seedpath/core";
import { exactText } from "../../json/bytes.js";
import { isOurHeader } from "../../requests/call-place.js";

export type FetchInput = Parameters<typeof fetch>[0];

export interface Outgoing {
  input: FetchInput;
  init: RequestInit | undefined;
  url: URL;
  method: string;
  /** The headers to send. */
  headers: RequestInit["headers"];
  /** The headers as the client gave them, by their names in lower case. */
  readonly givenHeaders: () => ReadonlyMap<string, string>;
  signal: AbortSignal | undefined;
}

/**
 * This checks the shape instead of using `instanceof`, because a client may use the Request class of its own copy of
 * undici.
 */
const isRequest = (input: FetchInput): input is Request => typeof input === "object" && "url" in input;

export function readOutgoing(input: FetchInput, init: RequestInit | undefined): Outgoing {
  const request = isRequest(input) ? input : undefined;
  const headers = init?.headers ?? request?.headers;
  let byName: Map<string, string> | undefined;
  return {
    input,
    init,
    // The base is never contacted. It lets a path be read when the inner fetch takes relative URLs.
    url: new URL(request?.url ?? String(input), "relative:/"),
    method: (init?.method ?? request?.method ?? "GET").toUpperCase(),
    headers,
    givenHeaders() {
      byName ??= headersByName(headers);
      return byName;
    },
    signal: init?.signal ?? request?.signal,
  };
}

/** Normalises headers as a Headers object would. Building a real one would cost more than all the rest of seeding. */
export function headersByName(headers: object | undefined): Map<string, string> {
  const byName = new Map<string, string>();
  if (!headers) return byName;
  const entries = Symbol.iterator in headers ? (headers as Iterable<unknown[]>) : Object.entries(headers);
  for (const [key, given] of entries) {
    if (given === undefined) continue;
    const name = String(key).toLowerCase();
    const value = String(given).trim();
    byName.set(name, byName.has(name) ? `${byName.get(name)}, ${value}` : value);
  }
  return byName;
}

const headerOf = ({ givenHeaders }: Outgoing, name: string): string | undefined => givenHeaders().get(name);

const hasHeader = (outgoing: Outgoing, name: string): boolean => headerOf(outgoing, name) !== undefined;

/** Whether AWS's signature covers the body. */
export function isSigned(outgoing: Outgoing): boolean {
  const hasSignature =
    headerOf(outgoing, "authorization")?.startsWith("AWS4-") || /[?&]X-Amz-Signature=/i.test(outgoing.url.search);
  return hasSignature && headerOf(outgoing, "x-amz-content-sha256") !== "UNSIGNED-PAYLOAD";
}

/** The `Seedpath-` headers are instructions for this fetch, so they are removed before the request is sent. */
export function withoutOurHeaders(outgoing: Outgoing): Outgoing {
  const given = [...outgoing.givenHeaders()];
  const others = given.filter(([name]) => !isOurHeader(name));
  if (others.length === given.length) return outgoing;
  if (/^AWS4-.*SignedHeaders=[^,]*\bseedpath-/.test(headerOf(outgoing, "authorization") ?? "")) {
    const cause = "The request's AWS SigV4 signature covers a Seedpath- header, which is removed before sending.";
    throw new SeedingError(
      "signed-request",
      `${cause} Sign the request in the function that you pass as the option fetch.`,
    );
  }
  const headers = Object.fromEntries(others);
  return { ...outgoing, headers, init: { ...outgoing.init, headers } };
}

/** An upload can be of any size, so a body that is not yet in memory is read only when it is declared as text. */
export function mayHoldJson(outgoing: Outgoing): boolean {
  const body = outgoing.init?.body;
  if (typeof body === "string" || ArrayBuffer.isView(body) || body instanceof ArrayBuffer) return true;
  const type = headerOf(outgoing, "content-type") ?? (body instanceof Blob ? body.type : "");
  return /[/+]json\s*(;|$)|^text\/plain/i.test(type);
}

/**
 * Reading uses up a stream, so the caller must send `content` instead of the original body. `text` is empty if the
 * content is not UTF-8.
 */
export async function readBody({
  input,
  init,
}: Outgoing): Promise<{ content: string | Uint8Array<ArrayBuffer>; text: string }> {
  if (typeof init?.body === "string") return { content: init.body, text: init.body };
  const source = !init?.body && isRequest(input) ? input.clone() : new Response(init?.body);
  const content = new Uint8Array(await source.arrayBuffer());
  return { content, text: exactText(content)?.replace(/^\ufeff/, "") ?? "" };
}

export function withBody(outgoing: Outgoing, body: string | Uint8Array<ArrayBuffer>): RequestInit {
  const type = outgoing.init?.body instanceof Blob && !hasHeader(outgoing, "content-type") && outgoing.init.body.type;
  if (!type && !hasHeader(outgoing, "content-length")) return { ...outgoing.init, body };
  const headers = new Headers(outgoing.headers);
  headers.delete("content-length");
  if (type) headers.set("content-type", type);
  return { ...outgoing.init, headers, body };
}

export function refusalResponse(error: SeedingError): Response {
  const body = { type: "error", error: { type: error.name, code: error.code, message: error.message } };
  return Response.json(body, { status: 400, headers: { "x-should-retry": "false" } });
}

/**
 * SDKs that send this header, including those of OpenAI and Anthropic, retry whenever a fetch throws and then report
 * only "Connection error". So they get the error as a 400 response that must not be retried, and they show its message.
 * For any other client the error is thrown.
 */
export function refuse(outgoing: Outgoing, error: SeedingError): Response {
  if (!hasHeader(outgoing, "x-stainless-retry-count")) throw error;
  return refusalResponse(error);
}
