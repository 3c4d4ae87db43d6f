// Sends one call that has its seed, or replays it, and reports how it ended.
import { globalSeedToJson } from "@seedpath/core/internal";
import { readText } from "../../json/fields.js";
import type { Policy } from "../../requests/policy.js";
import { targetOf } from "../../requests/request-digest.js";
import { noteFingerprint, type SeededCall } from "../observe.js";
import { type CallRequest, type Ticket, unsent } from "../seeder.js";
import type { ReplyStore, Report } from "../store.js";
import { type Exchange, exchange } from "./exchange.js";
import type { Outgoing } from "./outgoing.js";
import type { SeededText } from "./seed-text.js";
import type { Setup } from "./setup.js";

export interface ReadyCall {
  outgoing: Outgoing;
  /** The policy of the row that serves the call, with the call's seed. */
  policy: Policy;
  seeded: SeededText;
  exchange: Exchange;
  store: ReplyStore | undefined;
  /** False for a call to a path that the provider table lacks. `onCall` is not called for those. */
  isKnown: boolean;
}

type RequestParts = Pick<CallRequest, "protocol" | "seedField" | "ownSeed" | "isSampled" | "isKnown">;

/**
 * Gets a call's seed and passes it to `send`. If `send` throws, the call's sample index is released and the call is
 * logged.
 */
export async function withTicket(
  { seeder, policy: { provider } }: Setup,
  { url, givenHeaders }: Outgoing,
  text: string,
  { protocol, seedField, ownSeed, isSampled, isKnown }: RequestParts,
  send: (ticket: Ticket) => Promise<Response>,
): Promise<Response> {
  const target = (): ReturnType<typeof targetOf> => targetOf(url, givenHeaders(), isKnown);
  const ticket = seeder.begin({
    protocol,
    seedField,
    ownSeed,
    isSampled,
    isKnown,
    provider,
    text: () => text,
    target,
    headers: givenHeaders,
  });
  try {
    return await send(ticket);
  } catch (error) {
    ticket.end(unsent(provider.id));
    throw error;
  }
}

function modelAskedFor({ exchange: { request }, outgoing: { url } }: ReadyCall): string | undefined {
  return readText(request, "model") ?? /\/models?\/([^/]+)[:/][\w-]+$/.exec(url.pathname)?.[1];
}

export async function sendSeeded(setup: Setup, ticket: Ticket, ready: ReadyCall): Promise<Response> {
  const { outgoing, policy, seeded, store, isKnown } = ready;
  const { provider, warn } = policy;
  const seed = globalSeedToJson(seeded.seed) ?? undefined;
  // Spreading an object into a literal with further members takes microseconds, so this avoids it.
  const callOf = (ok: boolean, model?: string, fingerprint?: string, replayed = false): SeededCall => ({
    provider: provider.id,
    seed,
    status: seeded.status,
    model,
    fingerprint,
    ok,
    replayed,
  });
  if (!setup.readsReplies) {
    const response = await ready.exchange.send();
    ticket.end(callOf(response.ok));
    return response;
  }
  const report: Report = (reply, recording) => {
    const ok = reply !== undefined && reply.problem === undefined;
    const ended = (): SeededCall =>
      callOf(ok, reply?.model ?? modelAskedFor(ready), reply?.fingerprint, recording?.replayed);
    ticket.end(
      Object.assign(ended(), { recording: recording?.key, said: reply?.said, failsQuietly: reply?.failsQuietly }),
    );
    if (!isKnown) return;
    const call = ended();
    setup.onCall?.(call);
    noteFingerprint(outgoing.url.origin, call, warn);
  };
  const { wantsReplyDigest: wantsDigest, isPerCall } = setup.seeder;
  const call = Object.assign(ready.exchange, { wantsDigest, isPerCall });
  if (!store) return exchange(call, { onEnd: ({ reply }) => void report(reply) });
  return store.serve({
    exchange: call,
    target: targetOf(outgoing.url, outgoing.givenHeaders(), isKnown),
    signal: outgoing.signal,
    text: seeded.text,
    provider: provider.id,
    seed: ticket.seed,
    hasSeedOfItsOwn: setup.seeder.isPerCall && ticket.seed !== undefined,
    status: seeded.status,
    report,
    warn,
  });
}
