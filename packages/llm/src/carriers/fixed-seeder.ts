// The seeder for the option `seed`. Every call gets the same seed, so a request that is sent again gets a copy of the
// first reply.
import { parseTree } from "../json/tree.js";
import { numberIds } from "../protocols/dialogue.js";
import { type Ignore, ignoring, strip } from "../requests/ignore.js";
import type { Policy } from "../requests/policy.js";
import { requestDigest } from "../requests/request-digest.js";
import { compactKey } from "../requests/samples.js";
import { type CallRequest, type Seeder, ticketFor } from "./seeder.js";

const REPEATED =
  "The same request was sent twice with the same seed while sampling is on, so the second reply is a copy and not a new sample. " +
  "Pass { seeds, name } in place of { seed } to give each call a seed of its own.";

/** `isRecorded` says that recordings are in use, which make copies even where the endpoint takes no seed. */
export function fixedSeeder({ seed, warn }: Policy, ignore: Ignore | undefined, isRecorded: boolean): Seeder {
  // Most such fetches make a single call, so the first request is hashed only when a second one has been answered.
  let first: CallRequest | undefined;
  let answered: Set<string> | undefined;
  let hasWarned = false;

  function keyOf({ protocol, target, text }: CallRequest): string {
    const { body } = strip(ignore ?? ignoring([]), parseTree(text()));
    numberIds(protocol, body);
    return compactKey(requestDigest(target(), body));
  }

  function note(request: CallRequest): void {
    first ??= request;
    if (request === first || hasWarned) return;
    answered ??= new Set([keyOf(first)]);
    hasWarned = answered.size === answered.add(keyOf(request)).size;
    if (hasWarned) warn({ code: "request-repeated", message: REPEATED });
  }

  return {
    isSeeding: seed !== undefined,
    isPerCall: false,
    wantsReplyDigest: false,
    begin: (request) =>
      ticketFor(seed, ({ ok, status }) => {
        const isPinned = status === "sent" || status === "kept" || isRecorded;
        if (ok && isPinned && seed !== undefined && request.isSampled && request.isKnown) note(request);
      }),
  };
}
