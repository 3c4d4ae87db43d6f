import { SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { checkCallback, checkPolicy, type Policy, SEED_OPTIONS, type SeedOptions } from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import { fixedSeeder } from "../fixed-seeder.js";
import type { SeededCall } from "../observe.js";
import { RUN_OPTIONS, type RunOptions, runPolicy, seedsWholeRun } from "../run-options.js";
import { runSeeder } from "../run-seeder.js";
import type { Seeder } from "../seeder.js";
import { ignoredBy, type RecordingsHandle, type ReplyStore, stores } from "../store.js";

/** The options of `seededFetch` for one seed. */
export interface SeededFetchOptions extends SeedOptions {
  provider: ProviderRef;
  /** The seed that every generation call through this fetch is sent with, retries included. */
  seed: number | undefined;
  /** A `Recordings`, which stores each reply and replays it. With this, `onUnsupported` defaults to `"omit"`. */
  recordings?: RecordingsHandle | undefined;
  /** Called for each generation call, just before the caller sees the end of its reply. */
  onCall?: ((call: SeededCall) => void) | undefined;
  /** The fetch that sends the request. The default is the global one. */
  fetch?: typeof fetch | undefined;
}

/** The options of `seededFetch` for a whole run. */
export interface RunFetchOptions extends RunOptions, Omit<SeededFetchOptions, "seed"> {}

export interface Setup extends Pick<SeededFetchOptions, "onCall"> {
  policy: Policy;
  seeder: Seeder;
  inner: typeof fetch;
  store: ReplyStore | undefined;
  /** Reading replies costs time, so it is done only when an option needs them. */
  readsReplies: boolean;
}

const OPTIONS = ["provider", "seed", ...RUN_OPTIONS, "recordings", "onCall", "fetch", ...SEED_OPTIONS];

export function checkSetup(options: SeededFetchOptions | RunFetchOptions): Setup {
  checkOptions(options, OPTIONS, "seededFetch");
  const run = seedsWholeRun(options, "seededFetch") ? options : undefined;
  const { recordings, onCall, onWarning, onUnsupported = recordings && "omit", fetch: send = fetch } = options;
  checkCallback(onCall, "onCall");
  checkCallback(send, "fetch");
  if (recordings !== undefined && !stores.has(recordings)) {
    const fix = 'Pass new Recordings("folder").';
    throw new SeedingError("invalid-options", `The option recordings is ${describe(recordings)}. ${fix}`);
  }
  const provider = findProvider(options.provider);
  const policy = run
    ? runPolicy(provider, { ...run, onUnsupported })
    : checkPolicy(provider, options.seed, { onUnsupported, onWarning });
  const store = (recordings && stores.get(recordings)) ?? undefined;
  const ignore = recordings && ignoredBy.get(recordings);
  const seeder = run ? runSeeder(run, policy.warn, ignore) : fixedSeeder(policy, ignore, store !== undefined);
  // A browser's fetch refuses to be called as another object's method.
  const inner: typeof fetch = (input, init) => send(input, init);
  return { policy, seeder, inner, store, onCall, readsReplies: Boolean(run ?? recordings ?? onCall ?? onWarning) };
}
