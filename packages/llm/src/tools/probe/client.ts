// Plain fetch with bounded retries. Nothing that goes wrong here is evidence about seeds.
import { SeedingError } from "@seedpath/core";
import { joinBytes } from "../../json/bytes.js";
import { parseJson, readText } from "../../json/fields.js";
import { type Reply, readReply } from "../../protocols/reply-reader.js";
import type { Target } from "./options.js";

/** The most retries in the whole probe. A rate limit is not a fault, so retries after one are not counted. */
const MAX_RETRIES = 6;
const RATE_LIMITED = 429;
/** Just over a second, which outlasts a limit of one request a second. */
const RATE_LIMIT_WAIT_MS = 1100;
const MAX_TRIES_OF_ONE_REQUEST = 3;
const MAX_WAIT_MS = 30_000;
const MAX_REPLY_BYTES = 2 ** 20;

/** A reply that is not worth another try. */
export interface Answer {
  status: number;
  body: unknown;
  /** The status and the server's own words, for a message. */
  summary: string;
  /** Whether the body is HTML. */
  isPage?: boolean;
  /** Absent when no reply came. */
  reply?: Reply;
}

interface Outcome extends Answer {
  /** How long the server asks us to wait. */
  askedWaitMs: number | undefined;
}

export const probeFailed = (cause: string): SeedingError =>
  new SeedingError("probe-failed", `${cause} This failure says nothing about how the server treats seeds.`);

async function readLimited(response: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw probeFailed("The server's reply is larger than 1 MiB.");
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

/** Errors come as objects of several shapes, as an array of one and as plain text. */
function serverWords(text: string, body: unknown): string {
  const fields = ["error.message", "error", "message", "detail"];
  return fields.map((field) => readText([body].flat()[0], field)).find(Boolean) ?? (JSON.stringify(body) || text);
}

function askedWaitOf(headers: Headers): number | undefined {
  const numberIn = (name: string): number =>
    /^\d+(\.\d+)?$/.test(headers.get(name) ?? "") ? Number(headers.get(name)) : Number.NaN;
  const waits = [
    numberIn("retry-after-ms"),
    numberIn("retry-after") * 1000,
    Date.parse(headers.get("retry-after") ?? "") - Date.now(),
  ];
  return waits.find((wait) => !Number.isNaN(wait));
}

function waitBefore(retry: number, { status, askedWaitMs }: Outcome): number {
  if (status !== RATE_LIMITED) return askedWaitMs ?? 500 * retry;
  // A server that rounds its wait down to whole seconds may ask for a wait of 0 and then refuse again, so later retries
  // wait longer.
  return Math.max(askedWaitMs ?? RATE_LIMIT_WAIT_MS * retry, RATE_LIMIT_WAIT_MS * (retry - 1));
}

function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort, { once: true });
  });
}

const isTransient = (status: number): boolean => status === 0 || status === 408 || status === 429 || status >= 500;

export class ProbeClient {
  readonly #target: Target;
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  #retries = 0;
  requests = 0;

  constructor(target: Target) {
    this.#target = target;
    this.#signal = AbortSignal.any([this.#stop.signal, ...(target.signal ? [target.signal] : [])]);
  }

  /** Ends whatever is still under way. */
  close(): void {
    this.#stop.abort();
  }

  /**
   * Sends the requests all at once, and returns `undefined` for each that was not served. A server that handles one
   * request at a time makes the last wait for all the others, so the timeout is multiplied by the number of requests.
   */
  async postTogether(bodies: object[]): Promise<(Answer | undefined)[]> {
    const outcomes = await Promise.all(
      bodies.map((body) => this.#postOnce(body, this.#target.timeoutMs * bodies.length)),
    );
    const waits = outcomes.filter(({ status }) => status !== 200).map((outcome) => waitBefore(1, outcome));
    if (waits.length > 0) await sleep(Math.min(Math.max(...waits), MAX_WAIT_MS), this.#signal);
    return outcomes.map((outcome) => (outcome.status === 200 ? outcome : undefined));
  }

  async post(body: object): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const outcome = await this.#postOnce(body, this.#target.timeoutMs);
      if (!isTransient(outcome.status)) return outcome;
      const wait = waitBefore(tries, outcome);
      if (wait > MAX_WAIT_MS) {
        throw probeFailed(`The server asks for a wait of ${Math.ceil(wait / 1000)} s: ${outcome.summary}.`);
      }
      if (tries === MAX_TRIES_OF_ONE_REQUEST || (outcome.status !== RATE_LIMITED && ++this.#retries > MAX_RETRIES)) {
        throw probeFailed(`Requests to ${this.#target.url.origin} keep failing: ${outcome.summary}.`);
      }
      await sleep(wait, this.#signal);
    }
  }

  async #postOnce(body: object, timeoutMs: number): Promise<Outcome> {
    const { url, provider, dialect, masks, apiKey, onRequest } = this.#target;
    this.requests++;
    onRequest?.(this.requests);
    const timeout = AbortSignal.timeout(Math.min(timeoutMs, 2 ** 31 - 1));
    try {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(apiKey && dialect.auth(apiKey)) },
        body: JSON.stringify(body),
        // A redirect would take the key to an address that the user did not give.
        redirect: "manual",
        signal: AbortSignal.any([this.#signal, timeout]),
      });
      const bytes = await readLimited(response);
      const text = new TextDecoder().decode(bytes);
      const parsed = parseJson(text);
      const isPage = /^\s*</.test(text);
      const words = isPage ? "an HTML page" : masks.message(serverWords(text, parsed)) || "no text";
      const summary = `status ${response.status}, ${words}`;
      return {
        status: response.status,
        body: parsed,
        summary,
        isPage,
        reply: readReply(bytes, {
          protocol: dialect.protocol,
          request: body,
          wantsStream: false,
          fingerprintField: provider.fingerprint_field,
        }),
        askedWaitMs: askedWaitOf(response.headers),
      };
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof SeedingError) throw error;
      const { cause, message } = error as Error & { cause?: { code?: string; message?: string } };
      const failure = masks.message(cause?.code ?? cause?.message ?? message);
      const summary = timeout.aborted ? `timed out after ${timeoutMs / 1000} s` : `no connection (${failure})`;
      return { status: 0, body: undefined, summary, askedWaitMs: undefined };
    }
  }
}
