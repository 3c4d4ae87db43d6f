// The fetch by which the proxy reaches its server. It follows no redirect, and leaves all time limits to the client.
import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { Agent, type Dispatcher } from "undici";

const DECODERS: Record<string, () => Transform> = {
  gzip: createUnzip,
  deflate: createUnzip,
  br: createBrotliDecompress,
};
const WITHOUT_BODY = [204, 205, 304];

/** A fetch reports every failure of the network as a TypeError, and its callers rely on that. */
function bodyOf(source: Readable, signal: AbortSignal): ReadableStream<Uint8Array> {
  const chunks = source[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next().catch((cause: unknown) => {
        throw signal.aborted ? cause : new TypeError("The reply broke off.", { cause });
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void source.destroy(),
  });
}

/**
 * This uses undici's `request`, because undici's `fetch` alone would use up most of the delay that the proxy is allowed
 * to add.
 */
export function upstreamFetch(origin: string): { send: typeof fetch; close(): Promise<void> } {
  const agent = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  async function send(url: unknown, init: RequestInit = {}): Promise<Response> {
    const signal = init.signal as AbortSignal;
    const {
      statusCode: status,
      headers,
      body,
    } = await agent.request({
      origin,
      path: String(url).slice(origin.length),
      method: init.method as Dispatcher.HttpMethod,
      headers: init.headers as Record<string, string>,
      body: init.body as Uint8Array | null,
      signal,
    });
    const pairs = Object.entries(headers).flatMap(([name, values = []]) =>
      [values].flat().map((value) => [name, value]),
    );
    const decoder = DECODERS[String(headers["content-encoding"]).toLowerCase()]?.();
    // Whoever reads the body gets its errors. One that is never read must not end the process.
    const source = (decoder ? pipeline(body, decoder, () => {}) : body).on("error", () => {});
    if (WITHOUT_BODY.includes(status)) source.resume();
    return new Response(WITHOUT_BODY.includes(status) ? null : bodyOf(source, signal), { status, headers: pairs });
  }
  return { send, close: () => agent.destroy() };
}
