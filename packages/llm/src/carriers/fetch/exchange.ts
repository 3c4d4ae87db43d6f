// Makes one call whose reply must be read, either to report it or to record it.
import { type Expectation, type Reply, readReply } from "../../protocols/reply-reader.js";
import { isStreamed, readWhole, tapStream } from "./tap.js";

export interface Exchange extends Expectation {
  send(): Promise<Response>;
  /** True with the option `seeds`. Whether this call succeeds then decides the seed of the next identical call. */
  isPerCall?: boolean;
}

export interface Ending {
  /** Absent when the call failed before a reply began, or with an error status. */
  reply?: Reply;
  response?: Response;
  /** The caller has already been given the reply's start. */
  streamed: boolean;
}

export interface Listener {
  /** Called exactly once. Unless the reply was streamed, it may return a response that replaces the server's. */
  onEnd(ending: Ending): Response | undefined;
  /** Gets the whole reply again whenever a stream goes on after its last event. */
  onMore?(reply: Reply, response: Response): void;
}

export async function exchange(call: Exchange, { onEnd, onMore }: Listener): Promise<Response> {
  let response: Response;
  try {
    response = await call.send();
  } catch (error) {
    onEnd({ streamed: false });
    throw error;
  }
  if (!response.ok) return onEnd({ streamed: false }) ?? response;
  if (response.body && (call.wantsStream || isStreamed(response))) {
    return tapStream(response, call, {
      onEnd: (reply) => onEnd({ reply, response, streamed: true }),
      isPerCall: call.isPerCall === true,
      onMore: onMore && ((reply) => onMore(reply, response)),
    });
  }
  const [bytes, again] = await readWhole(response);
  return onEnd({ reply: readReply(bytes, call), response, streamed: false }) ?? again;
}
