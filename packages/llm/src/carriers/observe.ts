import { describe } from "@seedpath/core/internal";
import type { SeedStatus } from "../requests/plan.js";
import type { Warn } from "../requests/warnings.js";

/** What is known of one generation call once its reply has ended. A transport retry is a call of its own. */
export interface SeededCall {
  provider: string;
  /**
   * The call's seed. When the status is `kept`, it is the seed that was already in the request, given as a decimal
   * string if a number would round it.
   */
  seed: number | string | undefined;
  status: SeedStatus;
  /** The model that the reply names, or else the one that the request names. */
  model: string | undefined;
  fingerprint: string | undefined;
  /** False for an error, and for a reply that was cut off. */
  ok: boolean;
  /** True when the reply came from a recording, even one that an identical request of this run has just made. */
  replayed: boolean;
}

/** This map is global, because a program may make a new fetch for each request. */
const fingerprintsByBackend = new Map<string, Set<string>>();

export function noteFingerprint(server: string, { provider, model, fingerprint }: SeededCall, warn: Warn): void {
  if (fingerprint === undefined) return;
  const backend = JSON.stringify([server, provider, model]);
  const seen = fingerprintsByBackend.get(backend) ?? new Set();
  const earlier = seen.has(fingerprint) ? undefined : [...seen].at(-1);
  fingerprintsByBackend.set(backend, seen.add(fingerprint));
  if (earlier === undefined) return;
  const change = `changed from ${describe(earlier)} to ${describe(fingerprint)}`;
  const message = `The fingerprint of ${describe(model)} at ${provider} ${change}, so equal seeds may give other replies.`;
  warn({ code: "fingerprint-changed", message });
}
