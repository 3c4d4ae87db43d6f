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
  const source = (response.body ?? new Blob([]).stream()).getReader();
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
  const { status, statusText, headers, url, redirected } = response;
  const tapped = new Response(body, { status, statusText, headers });
  return Object.defineProperties(tapped, { url: { value: url }, redirected: { value: redirected } });
}

/** Reads a copy of a reply that comes in one piece. If that fails, the caller meets the same error in the original. */
export async function readCopy(response: Response, fingerprintField: string | null): Promise<Reply> {
  const bytes = await response
    .clone()
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return readReply(Buffer.from(bytes), fingerprintField, false);
}
