// What a carrier asks of recordings and of a call log. The stores lie above the carriers, and register themselves here.
import type { LoggedCall } from "@seedpath/spec/types/call-log";
import type { Reply } from "../protocols/reply-reader.js";
import type { Ignore } from "../requests/ignore.js";
import type { SeedStatus } from "../requests/plan.js";
import type { Target } from "../requests/request-digest.js";
import type { Warn } from "../requests/warnings.js";
import type { Exchange } from "./fetch/exchange.js";

/**
 * Tells the caller how a call ended. `reply` is absent when there was none, or an error status. `recording` is the one
 * that was replayed or has just been stored.
 */
export type Report = (reply: Reply | undefined, recording?: { key: string; replayed: boolean }) => void;

export interface StorableCall {
  exchange: Exchange;
  target: Target;
  signal: AbortSignal | undefined;
  /** The body as it is sent, which is a JSON object. */
  text: string;
  provider: string;
  /** The seed that tells this call from an identical one, whether or not it is sent. */
  seed: number | undefined;
  /** True under the option `seeds`, where identical calls never share a seed. */
  hasSeedOfItsOwn: boolean;
  status: SeedStatus;
  report: Report;
  warn: Warn;
}

export interface ReplyStore {
  /** Whether it also keeps the replies to POSTs that are no known generation call. */
  takesAllCalls: boolean;
  /** True when no call may reach a server for a reply that it could have kept. */
  isOffline: boolean;
  /** The requests that passed it by and were warned of, by method and path. */
  passed: Set<string>;
  serve(call: StorableCall): Promise<Response>;
}

/**
 * `record` stores what is missing. `replay` never calls. `refresh` calls again and replaces what was stored. `off`
 * neither reads nor writes the folder.
 */
export type RecordingMode = "record" | "replay" | "refresh" | "off";

/** A `Recordings`, as the carriers see it. */
export interface RecordingsHandle {
  readonly folder: string;
  readonly mode: RecordingMode;
}

/** The store behind each `Recordings`. One that is switched off has null. */
export const stores: WeakMap<RecordingsHandle, ReplyStore | null> = new WeakMap();

/** What each `Recordings` ignores. That holds while it is switched off too, or the mode would change seeds. */
export const ignoredBy: WeakMap<RecordingsHandle, Ignore> = new WeakMap();

/** A `CallLog`, as the carriers see it. */
export interface CallLogHandle {
  readonly file: string;
}

/** The function that appends to each `CallLog`. */
export const logs: WeakMap<CallLogHandle, (call: LoggedCall) => void> = new WeakMap();
