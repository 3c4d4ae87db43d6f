import { type Expectation, type Reply, ReplyReader } from "../../protocols/reply-reader.js";

/** An error that either of these callbacks throws is passed on to the caller of the fetch. */
interface StreamListener {
  /** Called exactly once, before the caller can see the reply's last event. */
  onEnd(reply: Reply): void;
  /** Called for each chunk after that event, before the caller can see it. */
  onMore: ((reply: Reply) => void) | undefined;
  /**
   * True when the outcome of this call decides the seed of the next. The client and the seeder must then agree: a call
   * whose whole answer reached the client must not count as failed, and a call that counts as answered must not give
   * the client an error.
   */
  isPerCall: boolean;
}

const LAST_EVENT_WAIT_MS = 1000;

export function isStreamed(response: Response): boolean {
  return /event-?stream|ndjson|jsonl|stream\+json/i.test(response.headers.get("content-type") ?? "");
}

/** A body can be read only once, so the caller gets a new response with the same status, headers and URL. */
function withSameHead(response: Response, body: Uint8Array<ArrayBuffer> | ReadableStream): Response {
  const { status, statusText, headers, url, redirected } = response;
  const copy = new Response(body, { status, statusText, headers });
  return Object.defineProperties(copy, { url: { value: url }, redirected: { value: redirected } });
}

/**
 * Reads the stream to its end even if the caller does not, so that an unread reply does not block other calls that wait
 * for it. A client may stop at the last event while the server keeps its socket open, so the reply is reported at that
 * event and not when the socket closes.
 */
async function pump(
  source: ReadableStreamDefaultReader<Uint8Array>,
  deliver: (chunk: Uint8Array) => void,
  reader: ReplyReader,
  { onEnd, onMore, isPerCall }: StreamListener,
): Promise<void> {
  let hasEnded = false;
  function breakOff(error: unknown): { done: true } {
    if (!hasEnded) onEnd(reader.breakOff());
    // A fetch reports a network failure as a TypeError, and an abort as whatever the caller chose.
    else if (isPerCall && error instanceof TypeError && reader.soFar().problem === undefined) return { done: true };
    throw error;
  }
  const read = (): Promise<{ done: true } | { done: false; value: Uint8Array }> => source.read().catch(breakOff);
  // Many clients stop reading at the finish reason. So the chunk that has it is held back until the last event arrives,
  // which normally happens at once.
  const waiting: Uint8Array[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;
  function deliverWaiting(): void {
    clearTimeout(timer);
    timer = undefined;
    for (const chunk of waiting.splice(0)) deliver(chunk);
  }
  try {
    for (let next = await read(); !next.done; next = await read()) {
      // The caller may reuse the memory of a chunk that it has been given.
      reader.push(new Uint8Array(next.value));
      if (hasEnded) onMore?.(reader.soFar());
      else if (reader.ended) {
        hasEnded = true;
        onEnd(reader.soFar());
      }
      waiting.push(next.value);
      if (isPerCall && !hasEnded && reader.isAnswered) timer ??= setTimeout(deliverWaiting, LAST_EVENT_WAIT_MS);
      else deliverWaiting();
    }
    if (!hasEnded) onEnd(reader.finish());
    else if (reader.soFar().problem !== reader.finish().problem) onMore?.(reader.soFar());
    deliverWaiting();
  } finally {
    clearTimeout(timer);
  }
}

/** Returns a response that passes the stream on chunk by chunk as it arrives, while this module reads it too. */
export function tapStream(response: Response, expected: Expectation, listener: StreamListener): Response {
  const source = (response.body as ReadableStream<Uint8Array>).getReader();
  let cancelled = false;
  let failure: { error: unknown } | undefined;
  let finished: Promise<void>;
  // Erroring a stream drops what is queued, so an error waits until the caller has read what came before it.
  const failWhenRead = (controller: ReadableStreamDefaultController): void => {
    if (failure && controller.desiredSize === 0) controller.error(failure.error);
  };
  // A cancelled source ends as if it were complete. Anything that was cut short after the last event is not the
  // server's fault, so it is not reported.
  const onMore = listener.onMore && ((reply: Reply): void => (cancelled ? undefined : listener.onMore?.(reply)));
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        const deliver = (chunk: Uint8Array): void => (cancelled ? undefined : controller.enqueue(chunk));
        finished = pump(source, deliver, new ReplyReader(expected), { ...listener, onMore }).then(
          () => (cancelled ? undefined : controller.close()),
          (error: unknown) => {
            failure = { error };
            failWhenRead(controller);
            source.cancel(error).catch(() => {});
          },
        );
      },
      pull: failWhenRead,
      async cancel(reason) {
        cancelled = true;
        await Promise.allSettled([source.cancel(reason), finished]);
      },
    },
    { highWaterMark: 0 },
  );
  return withSameHead(response, body);
}

/**
 * Reads a reply that is not streamed, and returns its bytes with a new response for the caller. If reading fails, the
 * new response fails with the same error when the caller reads it.
 */
export async function readWhole(response: Response): Promise<[bytes: Uint8Array, again: Response]> {
  if (!response.body) return [new Uint8Array(), response];
  try {
    const bytes = new Uint8Array(await response.arrayBuffer());
    return [bytes, withSameHead(response, bytes)];
  } catch (error) {
    return [new Uint8Array(), withSameHead(response, new ReadableStream({ start: (failing) => failing.error(error) }))];
  }
}
