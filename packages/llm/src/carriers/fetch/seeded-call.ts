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
  /** False for a call to a path that the provider table lacks, which `onCall` does not hear of. */
  isKnown: boolean;
}

type RequestParts = Pick<CallRequest, "protocol" | "seedField" | "ownSeed" | "isSampled" | "isKnown">;

/** Gets a call's seed for `send`. A call that is refused on the way gives its sample index back, and is logged. */
export async function withTicket(
  { seeder, policy: { provider } }: Setup,
  { url, givenHeaders }: Outgoing,
  text: string,
  parts: RequestParts,
  send: (ticket: Ticket) => Promise<Response>,
): Promise<Response> {
  const target = (): ReturnType<typeof targetOf> => targetOf(url, givenHeaders(), parts.isKnown);
  const ticket = seeder.begin({ ...parts, provider, text: () => text, target, headers: givenHeaders });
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
  const planned = { provider: provider.id, seed: globalSeedToJson(seeded.seed) ?? undefined, status: seeded.status };
  if (!setup.readsReplies) {
    const response = await ready.exchange.send();
    ticket.end({ ...planned, model: undefined, fingerprint: undefined, ok: response.ok, replayed: false });
    return response;
  }
  const report: Report = (reply, recording) => {
    const call: SeededCall = {
      ...planned,
      model: reply?.model ?? modelAskedFor(ready),
      fingerprint: reply?.fingerprint,
      ok: reply !== undefined && reply.problem === undefined,
      replayed: recording?.replayed ?? false,
    };
    ticket.end({ ...call, recording: recording?.key, said: reply?.said, failsQuietly: reply?.failsQuietly });
    if (!isKnown) return;
    setup.onCall?.(call);
    noteFingerprint(outgoing.url.origin, call, warn);
  };
  const call = {
    ...ready.exchange,
    wantsDigest: setup.seeder.wantsReplyDigest,
    isPerCall: setup.seeder.isPerCall,
  };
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
