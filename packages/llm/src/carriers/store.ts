// The interfaces through which the fetch and the middleware use recordings and call logs. This layer may not import the
// stores, so they register themselves in the maps below.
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
  /** The seed that distinguishes this call from an identical one. It does so even if it is not sent. */
  seed: number | undefined;
  /** True under the option `seeds`, where identical calls never share a seed. */
  hasSeedOfItsOwn: boolean;
  status: SeedStatus;
  report: Report;
  warn: Warn;
}

export interface ReplyStore {
  /** Whether the store also records the replies to POSTs that are not known generation calls. */
  takesAllCalls: boolean;
  /** True in the mode `replay`, where a call that could have been recorded must never reach a server. */
  isOffline: boolean;
  /** The method and path of each request that bypassed the store and has already been warned about. */
  passed: Set<string>;
  serve(call: StorableCall): Promise<Response>;
}

/**
 * `record` replays stored replies, and calls the server for missing ones and stores them. `replay` never calls the
 * server. `refresh` calls the server again and replaces what was stored. `off` neither reads nor writes the folder.
 */
export type RecordingMode = "record" | "replay" | "refresh" | "off";

/** What the option `recordings` takes. Make one with `new Recordings(folder)`. */
export interface RecordingsHandle {
  readonly folder: string;
  readonly mode: RecordingMode;
}

/** The store behind each `Recordings`. One that is switched off has null. */
export const stores: WeakMap<RecordingsHandle, ReplyStore | null> = new WeakMap();

/**
 * What each `Recordings` ignores. It applies in the mode `off` too, because otherwise changing the mode would change
 * seeds.
 */
export const ignoredBy: WeakMap<RecordingsHandle, Ignore> = new WeakMap();

/** What the option `log` takes. Make one with `new CallLog(file)`. */
export interface CallLogHandle {
  readonly file: string;
}

/** The function that appends to each `CallLog`. */
export const logs: WeakMap<CallLogHandle, (call: LoggedCall) => void> = new WeakMap();
