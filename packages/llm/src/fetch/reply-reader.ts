import { isRecord } from "@seedpath/core/internal";
import { parseJson, readField, readText } from "../fields.js";

/** What a reply's text says of itself. */
export interface ReplyFacts {
  model: string | undefined;
  fingerprint: string | undefined;
  /** It reached its protocol's end and holds no error. */
  whole: boolean;
}

const MODEL_FIELDS = ["model", "modelVersion", "message.model", "response.model"];
const LAST_EVENT_TYPES = [
  "message_stop",
  "response.completed",
  "response.incomplete",
  "message-end",
  "interaction.completed",
];

/** A connection can close cleanly in the middle of a stream, so only the protocol's own last event shows its end. */
function isLastEvent(event: Record<string, unknown>): boolean {
  const { type, done, stop, candidates, generated_text } = event;
  return (
    LAST_EVENT_TYPES.includes((type ?? event.event_type) as string) ||
    done === true ||
    stop === true ||
    typeof generated_text === "string" ||
    (Array.isArray(candidates) && candidates.some((candidate) => readField(candidate, "finishReason"))) ||
    readField(event, "promptFeedback.blockReason") !== undefined
  );
}

function isErrorEvent(event: Record<string, unknown>): boolean {
  return Boolean(event.error) || event.type === "error" || event.type === "response.failed";
}

/** Reads a reply as it arrives: one JSON document, server-sent events, or JSON Lines. */
export class ReplyReader {
  readonly #fingerprintField: string | null;
  #model: string | undefined;
  #fingerprint: string | undefined;
  #failed = false;
  #openLine = "";
  text = "";
  /** The stream's last event has been seen. */
  ended = false;

  constructor(fingerprintField: string | null) {
    this.#fingerprintField = fingerprintField;
  }

  push(text: string): void {
    this.text += text;
    const lines = text.split(/[\r\n]/);
    lines[0] = this.#openLine + lines[0];
    this.#openLine = lines.pop() as string;
    for (const line of lines) this.#readLine(line);
  }

  /** The facts of all that was pushed. A reply that was asked for as a stream is whole only with its last event. */
  finish(streamed: boolean): ReplyFacts {
    this.#readLine(this.#openLine);
    const document = parseJson(this.text.trim());
    for (const event of [document].flat()) this.#readEvent(event);
    const complete = this.ended || (!streamed && typeof document === "object" && document !== null);
    return { model: this.#model, fingerprint: this.#fingerprint, whole: complete && !this.#failed };
  }

  #readLine(line: string): void {
    const data = line.replace(/^data: ?/, "");
    if (data === "[DONE]") this.ended = true;
    else if (data.startsWith("{")) this.#readEvent(parseJson(data));
  }

  #readEvent(event: unknown): void {
    if (!isRecord(event)) return;
    this.#model ??= MODEL_FIELDS.map((field) => readText(event, field)).find(Boolean);
    if (this.#fingerprintField) this.#fingerprint ??= readText(event, this.#fingerprintField);
    this.#failed ||= isErrorEvent(event);
    this.ended ||= isLastEvent(event);
  }
}
