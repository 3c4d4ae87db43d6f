// A request to one of the paths in the provider table.
import { SeedingError } from "@seedpath/core";
import { isJsonObject, type JsonObject, parseJson, readField, siblingOf } from "../../json/fields.js";
import { protocolFor } from "../../protocols/protocols.js";
import { seedField } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";
import { findSeedProblem } from "../../requests/range.js";
import { type Route, wrongEndpoint } from "../../requests/route.js";
import { NO_TICKET, type Ticket } from "../seeder.js";
import { isSigned, type Outgoing, readBody, withBody } from "./outgoing.js";
import { type SeededText, seedText, unreadableBody, withExactSeed } from "./seed-text.js";
import { sendSeeded, withTicket } from "./seeded-call.js";
import type { Setup } from "./setup.js";

/**
 * Chooses the policy for a call that a related row of the table serves. The user chose the options for the row that
 * they named, so such a call is never refused for lacking a seed. If it cannot take this seed, it is sent without one
 * and an error becomes a warning.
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

function signedRequest({ url }: Outgoing): SeedingError {
  const cause = `The call to ${url.pathname} is signed with AWS SigV4, and adding a seed would break its signature.`;
  return new SeedingError(
    "signed-request",
    `${cause} Sign the request in the function that you pass as the option fetch, or seed it before it is signed.`,
  );
}

export async function generate(setup: Setup, outgoing: Outgoing, route: Route): Promise<Response> {
  const { inner, store, seeder } = setup;
  const { pathname } = outgoing.url;
  const given = await readBody(outgoing);
  const body = parseJson(given.text);
  const refusal =
    route.kind === "foreign" && seeder.isSeeding ? wrongEndpoint(route, setup.policy.provider) : undefined;
  const protocol = protocolFor(route.row, route.ending, pathname);

  function send(ticket: Ticket, policy: Policy, seeded: SeededText): Promise<Response> {
    const isChanged = seeded.text !== given.text;
    if (isChanged && isSigned(outgoing)) throw signedRequest(outgoing);
    const content =
      isChanged && typeof given.content !== "string" ? new TextEncoder().encode(seeded.text) : seeded.text;
    const exchange = {
      send: () => inner(outgoing.input, withBody(outgoing, isChanged ? content : given.content)),
      protocol,
      request: body,
      wantsStream: readField(body, "stream") === true || /stream/i.test(route.ending),
      fingerprintField: policy.provider.fingerprint_field,
    };
    return sendSeeded(setup, ticket, { outgoing, policy, seeded, exchange, store, isKnown: true });
  }

  if (!isJsonObject(body)) {
    if (seeder.isSeeding || store) throw refusal ?? unreadableBody(pathname);
    const untouched = { text: given.text, seed: undefined, status: "unseeded" } as const;
    return send(NO_TICKET, setup.policy, untouched);
  }
  const serving = policyFor(setup.policy, route, body);
  const field = seedField(serving.provider, body);
  const parts = {
    protocol,
    seedField: field,
    ownSeed: field === null ? undefined : readField(withExactSeed(serving, body, given.text), field),
    isSampled: readField(body, siblingOf(field ?? "seed", "temperature")) !== 0,
    // A call that will be refused is not counted when looking for calls that share a seed.
    isKnown: refusal === undefined,
  };
  return withTicket(setup, outgoing, given.text, parts, (ticket) => {
    // The refusal is thrown here and not earlier, so that the call gets a line in the call log.
    if (refusal) throw refusal;
    const policy = seeder.isPerCall ? policyFor({ ...setup.policy, seed: ticket.seed }, route, body) : serving;
    return send(ticket, policy, seedText(policy, given.text, body));
  });
}
