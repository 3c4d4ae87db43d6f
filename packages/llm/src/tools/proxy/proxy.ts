// A seededFetch behind a loopback server, for programs that take only a base URL.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { throwingFetch } from "../../carriers/fetch/seeded-fetch.js";
import { checkSetup, type RunFetchOptions } from "../../carriers/fetch/setup.js";
import { checkCaller, checkUpstream, readLimitedBody, upstreamUrl } from "./guards.js";
import { checkNoRedirect, failureResponse, forwardedHeaders, sendBack } from "./relay.js";
import { upstreamFetch } from "./upstream.js";

export { MAX_BODY_BYTES } from "./guards.js";

export interface ProxyOptions extends Omit<RunFetchOptions, "fetch"> {
  /** The only address that requests are sent to. */
  baseUrl: string;
  /** The port to listen on. With 0, a free one is chosen. */
  port: number;
  /** Gets the reason whenever the proxy answers a request with an error of its own. */
  onFailure(message: string): void;
}

export interface RunningProxy {
  /** The base URL to give a client instead of the server's. */
  url: string;
  /** Aborts the calls that are under way, and resolves when each has been reported. */
  stop(): Promise<void>;
}

/** Node's default of 511 waiting connections makes some of a large burst wait for a second. */
const BACKLOG = 4096;

export async function startProxy({ baseUrl, port, onFailure, ...options }: ProxyOptions): Promise<RunningProxy> {
  const upstream = checkUpstream(baseUrl);
  const { send, close } = upstreamFetch(upstream.origin);
  const seeded = throwingFetch(checkSetup({ ...options, fetch: send }));
  const underWay = new Map<AbortController, Promise<void>>();

  async function forward(incoming: IncomingMessage, signal: AbortSignal): Promise<Response> {
    checkCaller(incoming, incoming.socket.localPort as number);
    const url = upstreamUrl(incoming, upstream);
    const bytes = await readLimitedBody(incoming);
    const request = { method: incoming.method as string, headers: forwardedHeaders(incoming) };
    const response = await seeded(url, {
      ...request,
      body: bytes.length > 0 ? bytes : null,
      signal,
    });
    await checkNoRedirect(response);
    return response;
  }

  async function serve(incoming: IncomingMessage, outgoing: ServerResponse, signal: AbortSignal): Promise<void> {
    const response = await forward(incoming, signal).catch((error: unknown) => {
      const failure = failureResponse(error);
      if (!signal.aborted) onFailure(failure.message);
      // A client may read the answer only once it has sent its whole body.
      incoming.resume();
      return failure.response;
    });
    await sendBack(response, outgoing, signal).catch((error: Error) => onFailure(error.message));
  }

  // The proxy never closes an idle connection, so that no request can arrive on one that is just being closed.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, outgoing) => {
    const call = new AbortController();
    outgoing.once("close", () => outgoing.writableFinished || call.abort());
    underWay.set(
      call,
      serve(incoming, outgoing, call.signal).finally(() => underWay.delete(call)),
    );
  });
  await once(server.listen({ port, host: "127.0.0.1", backlog: BACKLOG }), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${upstream.path}`,
    async stop() {
      server.close().closeAllConnections();
      for (const call of underWay.keys()) call.abort();
      await Promise.all(underWay.values());
      await close();
    },
  };
}
