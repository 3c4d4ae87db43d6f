// One generation call whose reply someone wants to see: to observe it, or to record it.
import { isStreamed, type Reply, readReply, readWhole, tapStream } from "./tap.js";

export interface Exchange {
  send(): Promise<Response>;
  fingerprintField: string | null;
  /** The request asks for a stream, whatever content type the server gives it. */
  wantsStream: boolean;
}

export interface Ending {
  /** Absent when the call failed before a reply began, or with an error status. */
  reply?: Reply;
  response?: Response;
  /** The caller has already been given the reply's start. */
  streamed: boolean;
}

/** Makes the call. `onEnd` runs exactly once. Unless the reply was streamed, it may give one to return in its place. */
export async function exchange(
  { send, fingerprintField, wantsStream }: Exchange,
  onEnd: (ending: Ending) => Response | undefined,
): Promise<Response> {
  let response: Response;
  try {
    response = await send();
  } catch (error) {
    onEnd({ streamed: false });
    throw error;
  }
  if (!response.ok) return onEnd({ streamed: false }) ?? response;
  if (response.body && (wantsStream || isStreamed(response))) {
    return tapStream(response, fingerprintField, (reply) => onEnd({ reply, response, streamed: true }));
  }
  const [bytes, again] = await readWhole(response);
  return onEnd({ reply: readReply(bytes, fingerprintField, false), response, streamed: false }) ?? again;
}
