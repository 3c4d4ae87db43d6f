// What the proxy checks before it forwards a request. A web page in the user's browser can reach a loopback port too.
import type { IncomingMessage } from "node:http";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { checkBaseUrl } from "../base-url.js";

/** Bytes in a request's body, which is held in memory while it is seeded. */
export const MAX_BODY_BYTES: number = 64 * 2 ** 20;

/** A request that the proxy answers itself, with this status. */
export class Turnaway extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Gives the address without a slash at its end. */
export function checkUpstream(text: string): { origin: string; path: string } {
  const url = checkBaseUrl(text);
  if (url.search !== "" || url.hash !== "") {
    const advice = "Leave it out: the query that your program sends is passed on.";
    throw new SeedingError("invalid-options", `The base URL has a query or a fragment. ${advice}`);
  }
  return { origin: url.origin, path: url.pathname.replace(/\/+$/, "") };
}

export function checkCaller({ headers: { host = "", origin } }: IncomingMessage, port: number): void {
  const own = ["127.0.0.1", "localhost"].flatMap((name) => (port === 80 ? [name, `${name}:80`] : `${name}:${port}`));
  if (!own.includes(host.toLowerCase()))
    throw new Turnaway(403, `The Host ${describe(host)} is not the proxy's address. Use 127.0.0.1 or localhost.`);
  if (origin !== undefined && !own.some((name) => origin === `http://${name}`)) {
    throw new Turnaway(
      403,
      `A request from the Origin ${describe(origin)} is refused, because web pages may not use the proxy.`,
    );
  }
}

/**
 * The proxy's base URL has the same path as the server's. A request therefore keeps its path, and the key of its
 * recording does not change.
 */
export function upstreamUrl(
  { url: target = "" }: IncomingMessage,
  { origin, path }: ReturnType<typeof checkUpstream>,
): string {
  const url = target.startsWith("/") ? new URL(origin + target) : undefined;
  // Some servers decode a slash or a dot before they resolve a path.
  const climbs = /(^|\/|%2f|%5c)(\.|%2e){2}($|[/;]|%2f|%5c)/i.test(url?.pathname ?? "");
  if (url && !climbs && `${url.pathname}/`.startsWith(`${path}/`)) return url.href;
  const asked = describe(target.split("?")[0]);
  throw new Turnaway(404, `The path ${asked} is outside the base URL's path ${describe(`${path}/`)}.`);
}

export async function readLimitedBody(request: IncomingMessage): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): Turnaway =>
    new Turnaway(413, `The request's body is over the limit of ${MAX_BODY_BYTES / 2 ** 20} MiB.`);
  if (Number(request.headers["content-length"]) > MAX_BODY_BYTES) throw tooLarge();
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
