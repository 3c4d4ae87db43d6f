// Cuts the bytes of a streamed reply into its events.
import { createParser } from "eventsource-parser";

export interface Frame {
  /** The name of a server-sent event. Any framing reports a failure under the name `error`. */
  name?: string | undefined;
  data: string;
}

export interface Framer {
  push(bytes: Uint8Array): void;
  /** Emits any buffered data. It is called when the body has ended. */
  end(): void;
}

function textFramer(feed: (text: string) => void): Framer {
  const decoder = new TextDecoder();
  return {
    push: (bytes) => feed(decoder.decode(bytes, { stream: true })),
    // Servers often leave out the line ends after their last event.
    end: () => feed(`${decoder.decode()}\n\n`),
  };
}

export function serverSentEvents(emit: (frame: Frame) => void): Framer {
  return textFramer(createParser({ onEvent: ({ event, data }) => emit({ name: event, data }) }).feed);
}

export function jsonLines(emit: (frame: Frame) => void): Framer {
  let unfinished = "";
  return textFramer((text) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    for (const data of lines) if (data.trim() !== "") emit({ data });
  });
}
