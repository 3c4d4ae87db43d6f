import { SeedingError } from "@seedpath/core";
import { findRoute } from "../../requests/route.js";
import { generate } from "./generation-call.js";
import { sendOther } from "./other-request.js";
import { type Outgoing, readOutgoing, refuse, withoutOurHeaders } from "./outgoing.js";
import { checkSetup, type RunFetchOptions, type SeededFetchOptions, type Setup } from "./setup.js";

function dispatch(setup: Setup, given: Outgoing): Promise<Response> {
  const route = given.method === "POST" ? findRoute(setup.policy.provider, given.url.pathname) : undefined;
  const outgoing = setup.seeder.isPerCall ? withoutOurHeaders(given) : given;
  return route ? generate(setup, outgoing, route) : sendOther(setup, outgoing);
}

/** It throws every refusal, whichever SDK made the request. */
export function throwingFetch(setup: Setup): typeof fetch {
  return async (input, init) => dispatch(setup, readOutgoing(input, init));
}

/**
 * A fetch that seeds each generation call to one endpoint, and passes all other requests through. With `seeds`, every
 * call gets a seed of its own. With `seed`, all carry that one, and replies are read, and so a changed fingerprint is
 * reported, only when there is also `onCall`, `onWarning` or `recordings`.
 *
 * @example
 * ```ts
 * const client = new OpenAI({ fetch: seededFetch({ provider: "openai-chat", seeds: run, name: "agent" }) });
 * ```
 * @throws A `SeedingError` when the endpoint cannot take the seed.
 */
export function seededFetch(options: SeededFetchOptions | RunFetchOptions): typeof fetch {
  const setup = checkSetup(options);
  if (!setup.seeder.isSeeding && !setup.readsReplies) return async (input, init) => setup.inner(input, init);
  return async (input, init) => {
    const given = readOutgoing(input, init);
    try {
      return await dispatch(setup, given);
    } catch (error) {
      if (error instanceof SeedingError) return refuse(given, error);
      throw error;
    }
  };
}
