import { isRecord } from "@seedpath/core/internal";
import type { WireProtocol } from "@seedpath/spec/types/protocols";
import { joinBytes } from "../json/bytes.js";
import { parseJson, readText } from "../json/fields.js";
import { allValuesAt } from "../json/patterns.js";
import { awsEvents } from "./aws-events.js";
import { type Frame, type Framer, jsonLines, serverSentEvents } from "./frames.js";
import { addEvent, type Channels } from "./said.js";
import { HOLDS_ERROR, Tally } from "./tally.js";

/** All that reading a reply depends on, beside its bytes. */
export interface Expectation {
  protocol: WireProtocol;
  /** The request's body. */
  request: unknown;
  /** The request asks for a stream, so a reply in one piece will not do. */
  wantsStream: boolean;
  fingerprintField: string | null;
  /** Only a call log needs the digest of the reply's content. */
  wantsDigest?: boolean;
}

export interface Reply {
  bytes: Uint8Array<ArrayBuffer>;
  model: string | undefined;
  fingerprint: string | undefined;
  /** `undefined` for a finished, successful reply. Otherwise it completes a sentence that starts with "The reply". */
  problem: string | undefined;
  /** Whether it failed in a way that a client may not notice: with neither an error in it nor a broken connection. */
  failsQuietly: boolean;
  /** The content, when its digest was asked for. */
  said: Channels | undefined;
}

export const CUT_OFF = "was cut off, or is not in its protocol's form";

const decoder = new TextDecoder();

const FRAMERS = { sse: serverSentEvents, "json-lines": jsonLines, "aws-events": awsEvents };

/** White space, and the bytes of a byte-order mark. */
const isPadding = (byte: number): boolean => [0x20, 0x09, 0x0a, 0x0d, 0xef, 0xbb, 0xbf].includes(byte);

/**
 * Servers mislabel their streams, so the first byte decides the framing. Amazon's streams start with the top byte of a
 * length, which is 0.
 */
function framingOf(firstByte: number): keyof typeof FRAMERS {
  if (firstByte === 0) return "aws-events";
  return "{[".includes(String.fromCharCode(firstByte)) ? "json-lines" : "sse";
}

/** Reads a reply as it arrives: one JSON document, or a stream in one of its protocol's framings. */
export class ReplyReader {
  readonly #expected: Expectation;
  #chunks: Uint8Array[] = [];
  #framing: keyof typeof FRAMERS | undefined;
  #framer: Framer | undefined;
  #tally: Tally;
  readonly #channels: Channels | undefined;
  #isMalformed = false;
  #model: string | undefined;
  #fingerprint: string | undefined;

  constructor(expected: Expectation) {
    this.#expected = expected;
    this.#tally = new Tally(expected.protocol.reply, expected.request, true);
    this.#channels = expected.wantsDigest ? new Map() : undefined;
  }

  /** Whether a client may stop reading here, because the stream has said all that it must, or has reported a failure. */
  get ended(): boolean {
    return this.#tally.ended || this.#tally.failure !== undefined;
  }

  get isAnswered(): boolean {
    return this.#tally.isAnswered;
  }

  push(chunk: Uint8Array): void {
    this.#chunks.push(chunk);
    if (this.#framing) {
      this.#framer?.push(chunk);
      return;
    }
    const firstByte = chunk.find((byte) => !isPadding(byte));
    if (firstByte === undefined) return;
    this.#framing = framingOf(firstByte);
    if (!this.#expected.protocol.framings.includes(this.#framing)) return;
    this.#framer = FRAMERS[this.#framing]((frame) => this.#readFrame(frame));
    this.#framer.push(this.#bytes());
  }

  /** The reply as far as it has come. */
  soFar(): Reply {
    const problem = this.#problem();
    return {
      bytes: this.#bytes(),
      model: this.#model,
      fingerprint: this.#fingerprint,
      problem,
      failsQuietly: problem !== undefined && problem !== HOLDS_ERROR && this.#chunks.some(({ length }) => length > 0),
      said: this.#channels,
    };
  }

  /** The reply, when its connection has failed. */
  breakOff(): Reply {
    return { ...this.soFar(), problem: CUT_OFF, failsQuietly: false };
  }

  /** The reply, once its body has ended. */
  finish(): Reply {
    const { protocol, request, wantsStream } = this.#expected;
    const isJson = this.#framing === "json-lines";
    const document = isJson ? parseJson(decoder.decode(this.#bytes())) : undefined;
    if (document === undefined) {
      this.#framer?.end();
      this.#isMalformed ||= !this.#framer;
      return this.soFar();
    }
    this.#isMalformed = false;
    this.#tally = new Tally(protocol.reply, request, wantsStream);
    this.#channels?.clear();
    // A JSON list holds either the answers to several prompts or the events of a whole stream. If the protocol has no
    // rule for how an answer finishes, the list may hold anything.
    const isOpaque = protocol.reply.finish.length === 0 && Array.isArray(document) && !document.every(isRecord);
    for (const event of isOpaque ? [{ document }] : [document].flat()) this.#readEvent(event, true);
    const reply = this.soFar();
    return reply.problem === CUT_OFF && !wantsStream ? { ...reply, problem: "is not a finished answer" } : reply;
  }

  /** Joining copies every byte, so the result replaces the chunks and is not joined again. */
  #bytes(): Uint8Array<ArrayBuffer> {
    if (this.#chunks.length !== 1) this.#chunks = [joinBytes(this.#chunks)];
    return this.#chunks[0] as Uint8Array<ArrayBuffer>;
  }

  #problem(): string | undefined {
    const { failure, ended, succeeded } = this.#tally;
    if (failure !== undefined) return failure;
    if (succeeded && !this.#isMalformed) return undefined;
    return ended && !this.#isMalformed ? "is not a finished answer" : CUT_OFF;
  }

  #readFrame({ name, data }: Frame): void {
    if (name === "error") this.#tally.fail(HOLDS_ERROR);
    else if (data.trim() === "[DONE]") this.#tally.addDone();
    // Servers keep a connection alive with empty events, and with pings that need not be JSON.
    else if (data.trim() !== "" && name !== "ping") this.#readEvent(parseJson(data), !this.#tally.ended);
  }

  #readEvent(event: unknown, isContent: boolean): void {
    const { protocol, fingerprintField } = this.#expected;
    if (!isRecord(event)) {
      this.#isMalformed = true;
      return;
    }
    this.#model ??= allValuesAt(event, protocol.reply.model).find(
      (name): name is string => typeof name === "string" && name !== "",
    );
    if (fingerprintField !== null) this.#fingerprint ??= readText(event, fingerprintField);
    if (isContent && this.#channels) addEvent(this.#channels, protocol.reply, event);
    this.#tally.add(event);
  }
}

export function readReply(bytes: Uint8Array, expected: Expectation): Reply {
  const reader = new ReplyReader(expected);
  reader.push(bytes);
  return reader.finish();
}
