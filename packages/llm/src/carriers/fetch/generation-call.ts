// A request to one of the paths in the provider table.
import { SeedingError } from "@seedpath/core";
import { globalSeedToJson } from "@seedpath/core/internal";
import { isJsonObject, type JsonObject, parseJson, readField, readText } from "../../json/fields.js";
import { protocolFor } from "../../protocols/protocols.js";
import type { Policy } from "../../requests/policy.js";
import { findSeedProblem } from "../../requests/range.js";
import { type Route, wrongEndpoint } from "../../requests/route.js";
import { noteFingerprint, type SeededCall } from "../observe.js";
import type { Report } from "../store.js";
import { type Exchange, exchange } from "./exchange.js";
import { isSigned, type Outgoing, readBody, withBody } from "./outgoing.js";
import { type SeededText, seedText, unreadableBody } from "./seed-text.js";
import type { Setup } from "./setup.js";

/**
 * The user's options were chosen for the row that they named. So a call that another row takes over is never refused
 * for want of a seed: where it cannot carry this one, it goes without, and with a warning.
 */
function policyFor(policy: Policy, { row, kind }: Route, body: JsonObject): Policy {
  const isExcluded =
    kind !== "foreign" && row.no_seed_beside !== undefined && readField(body, row.no_seed_beside) !== undefined;
  if (kind !== "related" && !isExcluded) return policy;
  const { seed, provider, onUnsupported } = policy;
  const takesSeed =
    !isExcluded && provider.wire_field !== null && (seed === undefined || !findSeedProblem(row, seed, ""));
  return {
    ...policy,
    provider: takesSeed ? row : { ...row, wire_field: null, wire_alias: null },
    onUnsupported: onUnsupported === "error" ? "warn" : onUnsupported,
  };
}

function reporter(
  policy: Policy,
  { onCall }: Setup,
  { url }: Outgoing,
  seeded: SeededText | undefined,
  body: unknown,
): Report {
  return (reply, replayed) => {
    const call: SeededCall = {
      provider: policy.provider.id,
      seed: globalSeedToJson(seeded?.seed) ?? undefined,
      status: seeded?.status ?? "unseeded",
      model: reply?.model ?? readText(body, "model") ?? /\/models?\/([^/]+)[:/][\w-]+$/.exec(url.pathname)?.[1],
      fingerprint: reply?.fingerprint,
      ok: reply !== undefined && reply.problem === undefined,
      replayed,
    };
    onCall?.(call);
    noteFingerprint(url.origin, call, policy.warn);
  };
}

function signedRequest({ url }: Outgoing): SeedingError {
  const cause = `The call to ${url.pathname} is signed with AWS SigV4, and adding a seed would break its signature.`;
  return new SeedingError(
    "signed-request",
    `${cause} Sign it inside the option fetch, or seed it before it is signed.`,
  );
}

export async function generate(setup: Setup, outgoing: Outgoing, route: Route): Promise<Response> {
  const { inner, store } = setup;
  const { pathname } = outgoing.url;
  if (route.kind === "foreign" && setup.policy.seed !== undefined) throw wrongEndpoint(route, setup.policy.provider);
  const given = await readBody(outgoing);
  const body = parseJson(given.text);
  if (!isJsonObject(body) && (setup.policy.seed !== undefined || store)) throw unreadableBody(pathname);
  const policy = isJsonObject(body) ? policyFor(setup.policy, route, body) : setup.policy;
  const seeded = isJsonObject(body) ? seedText(policy, given.text, body) : undefined;
  const changedText = seeded?.text === given.text ? undefined : seeded?.text;
  if (changedText !== undefined && isSigned(outgoing)) throw signedRequest(outgoing);
  const sent = changedText && (typeof given.content === "string" ? changedText : new TextEncoder().encode(changedText));
  const send = (): Promise<Response> => inner(outgoing.input, withBody(outgoing, sent ?? given.content));
  if (!setup.readsReplies) return send();

  const call: Exchange = {
    send,
    protocol: protocolFor(route.row, route.ending, outgoing.url.pathname),
    request: body,
    wantsStream: readField(body, "stream") === true || /stream/i.test(route.ending),
    fingerprintField: policy.provider.fingerprint_field,
  };
  const report = reporter(policy, setup, outgoing, seeded, body);
  if (!seeded || !store) return exchange(call, { onEnd: ({ reply }) => void report(reply, false) });
  const { provider, seed, warn } = policy;
  return store.serve({
    exchange: call,
    outgoing,
    text: seeded.text,
    isKnown: true,
    provider: provider.id,
    seed,
    status: seeded.status,
    report,
    warn,
  });
}
