import { type ReplyFacts, ReplyReader } from "./reply-reader.js";

export interface Reply extends ReplyFacts {
  bytes: Buffer;
}

/** Called exactly once, before the caller can see the reply's end. What it throws reaches the caller. */
type OnEnd = (reply: Reply) => void;

export function isStreamed(response: Response): boolean {
  return /event-stream|ndjson|jsonl/i.test(response.headers.get("content-type") ?? "");
}

export function readReply(bytes: Buffer, fingerprintField: string | null, streamed: boolean): Reply {
  const reader = new ReplyReader(fingerprintField);
  reader.push(bytes.toString());
  return { ...reader.finish(streamed), bytes };
}

/** A body can be read only once, so the caller gets another under the same status, headers and URL. */
function withSameHead(response: Response, body: Buffer | ReadableStream): Response {
  const { status, statusText, headers, url, redirected } = response;
  const copy = new Response(body, { status, statusText, headers });
  return Object.defineProperties(copy, { url: { value: url }, redirected: { value: redirected } });
}

/** Reads to the end whether or not the caller does, so that an unread reply holds up nobody who waits for it. */
async function pump(
  source: ReadableStreamDefaultReader<Uint8Array>,
  deliver: (chunk: Uint8Array) => void,
  reader: ReplyReader,
  onEnd: OnEnd,
): Promise<void> {
  const decoder = new TextDecoder();
  const chunks: Uint8Array[] = [];
  const held: Uint8Array[] = [];
  let broken: { error: unknown } | undefined;
  try {
    for (let next = await source.read(); !next.done; next = await source.read()) {
      chunks.push(Buffer.from(next.value));
      reader.push(decoder.decode(next.value, { stream: true }));
      // A client may stop at the last event, so that one waits until the reply has been dealt with.
      if (reader.ended) held.push(next.value);
      else deliver(next.value);
    }
  } catch (error) {
    broken = { error };
  }
  const facts = reader.finish(true);
  onEnd({ ...facts, whole: facts.whole && !broken, bytes: Buffer.concat(chunks) });
  held.forEach(deliver);
  if (broken) throw broken.error;
}

/** The same streamed reply, chunk by chunk as it arrives, read on the way. */
export function tapStream(response: Response, fingerprintField: string | null, onEnd: OnEnd): Response {
  const source = (response.body as ReadableStream<Uint8Array>).getReader();
  let cancelled = false;
  let failure: { error: unknown } | undefined;
  let finished: Promise<void>;
  // Erroring a stream drops what is queued, so an error waits until the caller has read what came before it.
  const failWhenRead = (controller: ReadableStreamDefaultController): void => {
    if (failure && controller.desiredSize === 0) controller.error(failure.error);
  };
  const body = new ReadableStream<Uint8Array>(
    {
      start(controller) {
        const deliver = (chunk: Uint8Array): void => (cancelled ? undefined : controller.enqueue(chunk));
        finished = pump(source, deliver, new ReplyReader(fingerprintField), onEnd).then(
          () => (cancelled ? undefined : controller.close()),
          (error: unknown) => {
            failure = { error };
            failWhenRead(controller);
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

/** Reads a reply that comes in one piece, and gives it again. If reading fails, the caller's own reading will. */
export async function readWhole(response: Response): Promise<[bytes: Buffer, again: Response]> {
  if (!response.body) return [Buffer.alloc(0), response];
  try {
    const bytes = Buffer.from(await response.arrayBuffer());
    return [bytes, withSameHead(response, bytes)];
  } catch (error) {
    return [Buffer.alloc(0), withSameHead(response, new ReadableStream({ start: (failing) => failing.error(error) }))];
  }
}
