// Plain fetch with bounded retries. Nothing that goes wrong here is evidence about seeds.
import { setTimeout as sleep } from "node:timers/promises";
import { SeedingError } from "@seedpath/core";
import { parseJson, readText } from "../fields.js";
import type { Target } from "./options.js";

const MAX_RETRIES = 6;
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
}

interface Outcome extends Answer {
  retryAfter: string | null;
}

export const probeFailed = (cause: string): SeedingError =>
  new SeedingError("probe-failed", `${cause} This says nothing about seeds.`);

async function readLimited(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) throw probeFailed("The server's reply is larger than 1 MiB.");
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Errors come as objects of several shapes, as an array of one and as plain text. */
function serverWords(text: string, body: unknown): string {
  const fields = ["error.message", "error", "message", "detail"];
  return fields.map((field) => readText([body].flat()[0], field)).find(Boolean) ?? (JSON.stringify(body) || text);
}

function waitBefore(retry: number, retryAfter: string | null): number {
  const asked = /^\d+(\.\d+)?$/.test(retryAfter ?? "")
    ? Number(retryAfter) * 1000
    : Date.parse(retryAfter ?? "") - Date.now();
  return Number.isNaN(asked) ? 500 * retry : Math.max(asked, 0);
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

  /** Makes a server's text safe to show or store. */
  clean(text: string): string {
    const { apiKey, url } = this.#target;
    // Some servers take their key in the query, and quote the address in an error.
    const inQuery = [...url.searchParams].filter(([name]) => /key|token|secret|sig/i.test(name));
    const secrets = [apiKey, ...inQuery.flatMap(([, value]) => [value, encodeURIComponent(value)])];
    const masked = secrets.reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, "[key]") : rest), text);
    const line = masked.replace(/[\s\p{Cc}]+/gu, " ").trim();
    return line.length > 300 ? `${line.slice(0, 300)}...` : line;
  }

  async post(body: object): Promise<Answer> {
    for (let tries = 1; ; tries++) {
      const outcome = await this.#postOnce(body);
      if (!isTransient(outcome.status)) return outcome;
      const wait = waitBefore(tries, outcome.retryAfter);
      if (wait > MAX_WAIT_MS) {
        throw probeFailed(`The server asks for a wait of ${Math.ceil(wait / 1000)} s: ${outcome.summary}.`);
      }
      if (tries === MAX_TRIES_OF_ONE_REQUEST || ++this.#retries > MAX_RETRIES) {
        throw probeFailed(`Requests to ${this.#target.url.origin} keep failing: ${outcome.summary}.`);
      }
      await sleep(wait, undefined, { signal: this.#signal });
    }
  }

  async #postOnce(body: object): Promise<Outcome> {
    const { url, protocol, apiKey, timeoutMs, onRequest } = this.#target;
    this.requests++;
    onRequest?.(this.requests);
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const response = await fetch(url, {
        method: "POST",
        headers: { "content-type": "application/json", ...(apiKey && protocol.auth(apiKey)) },
        body: JSON.stringify(body),
        // A redirect would take the key to an address that the user did not give.
        redirect: "manual",
        signal: AbortSignal.any([this.#signal, timeout]),
      });
      const text = await readLimited(response);
      const parsed = parseJson(text);
      const isPage = /^\s*</.test(text);
      const words = isPage ? "an HTML page" : this.clean(serverWords(text, parsed)) || "no text";
      const summary = `status ${response.status}, ${words}`;
      return {
        status: response.status,
        body: parsed,
        summary,
        isPage,
        retryAfter: response.headers.get("retry-after"),
      };
    } catch (error) {
      this.#signal.throwIfAborted();
      if (error instanceof SeedingError) throw error;
      const { cause, message } = error as Error & { cause?: { code?: string; message?: string } };
      const failure = this.clean(cause?.code ?? cause?.message ?? message);
      const summary = timeout.aborted ? `timed out after ${timeoutMs / 1000} s` : `no connection (${failure})`;
      return { status: 0, body: undefined, summary, retryAfter: null };
    }
  }
}
