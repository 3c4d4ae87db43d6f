import { SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import {
  checkCallback,
  checkHasSeed,
  checkPolicy,
  type Policy,
  SEED_OPTIONS,
  type SeedOptions,
} from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import type { SeededCall } from "../observe.js";
import { type RecordingsHandle, type ReplyStore, stores } from "../store.js";

/** The options of `seededFetch`. */
export interface SeededFetchOptions extends SeedOptions {
  provider: ProviderRef;
  /** Every generation call through this fetch carries it, retries included. */
  seed: number | undefined;
  /** A `Recordings`, which stores each reply and replays it. With this, `onUnsupported` defaults to `"omit"`. */
  recordings?: RecordingsHandle | undefined;
  /** Called for each generation call, before its reply ends for the caller. */
  onCall?: ((call: SeededCall) => void) | undefined;
  /** The fetch that sends the request. The default is the global one. */
  fetch?: typeof fetch | undefined;
}

export interface Setup extends Pick<SeededFetchOptions, "onCall"> {
  policy: Policy;
  inner: typeof fetch;
  store: ReplyStore | undefined;
  /** Reading replies costs time, so it is done only for someone who listens. */
  readsReplies: boolean;
}

const OPTIONS = ["provider", "seed", "recordings", "onCall", "fetch", ...SEED_OPTIONS];

export function checkSetup(options: SeededFetchOptions): Setup {
  checkOptions(options, OPTIONS, "seededFetch");
  checkHasSeed(options, "seededFetch");
  const { recordings, onCall, onWarning, onUnsupported = recordings && "omit", fetch: send = fetch } = options;
  checkCallback(onCall, "onCall");
  checkCallback(send, "fetch");
  if (recordings !== undefined && !stores.has(recordings)) {
    const mend = 'Pass new Recordings("folder").';
    throw new SeedingError("invalid-options", `The option recordings is ${describe(recordings)}. ${mend}`);
  }
  const policy = checkPolicy(findProvider(options.provider), options.seed, { onUnsupported, onWarning });
  const store = (recordings && stores.get(recordings)) ?? undefined;
  // A browser's fetch refuses to be called as another object's method.
  const inner: typeof fetch = (input, init) => send(input, init);
  return { policy, inner, store, onCall, readsReplies: Boolean(recordings ?? onCall ?? onWarning) };
}
