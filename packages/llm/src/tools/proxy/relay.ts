// Carries one request from Node's server to a fetch, and its reply back.
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { SeedingError } from "@seedpath/core";
import { refusalResponse } from "../../carriers/fetch/outgoing.js";
import { isStreamed } from "../../carriers/fetch/tap.js";
import { Turnaway } from "./guards.js";

/**
 * These headers describe a single connection (RFC 9110, section 7.6.1), or the bytes of a body that the proxy encodes
 * again.
 */
const OF_CONNECTION = ["connection", "keep-alive", "proxy-connection", "te", "trailer", "transfer-encoding", "upgrade"];
const NOT_FORWARDED = new Set([
  ...OF_CONNECTION,
  "host",
  "content-length",
  "accept-encoding",
  "expect",
  "proxy-authorization",
]);
const NOT_RETURNED = new Set([...OF_CONNECTION, "content-length", "content-encoding", "alt-svc"]);

export function forwardedHeaders({ headers }: IncomingMessage): Record<string, string> {
  const named = headers.connection?.toLowerCase().split(/\s*,\s*/) ?? [];
  const passed = Object.entries(headers).filter(([name]) => !NOT_FORWARDED.has(name) && !named.includes(name));
  return Object.fromEntries([...passed.map(([name, value]) => [name, String(value)]), ["accept-encoding", "identity"]]);
}

/**
 * A client would follow a redirect by itself, with its key and without a seed, so redirects are never passed on to it.
 */
export async function checkNoRedirect(response: Response): Promise<void> {
  if (response.status < 300 || response.status > 399 || !response.headers.has("location")) return;
  await response.body?.cancel();
  const advice = "Use the address that it redirects to as the base URL.";
  throw new Turnaway(502, `The server answered with a redirect (${response.status}), which is not followed. ${advice}`);
}

/**
 * Turns an error into a reply that SDKs show to their users. The reply allows a retry only when the server was not
 * reached.
 */
export function failureResponse(error: unknown): { response: Response; message: string } {
  if (error instanceof SeedingError) return { response: refusalResponse(error), message: error.message };
  const { message: own, code } = error as NodeJS.ErrnoException;
  const reason = own || code;
  const isFinal = error instanceof Turnaway;
  const message = isFinal ? own : `The server did not answer: ${reason}.`;
  const init = isFinal ? { status: error.status, headers: { "x-should-retry": "false" } } : { status: 502 };
  const body = { type: "error", error: { type: "seedpath", message: `seedpath: ${message}` } };
  return { response: Response.json(body, init), message };
}

/**
 * Sends each chunk on as it arrives. If the server's reply breaks off, the client's connection is broken too, so that
 * the client cannot mistake the reply for a complete one.
 */
export async function sendBack(response: Response, outgoing: ServerResponse, signal: AbortSignal): Promise<void> {
  outgoing.writeHead(response.status, [...response.headers].filter(([name]) => !NOT_RETURNED.has(name)).flat());
  // A model may think for a long time before its first event, and a client's timeout for the headers is often shorter
  // than its timeout for the body.
  if (isStreamed(response)) outgoing.flushHeaders();
  try {
    for await (const chunk of response.body ?? []) {
      if (!outgoing.write(chunk)) await once(outgoing, "drain", { signal });
    }
    outgoing.end();
  } catch (error) {
    outgoing.socket?.destroySoon();
    if (error instanceof SeedingError) throw error;
  }
}
