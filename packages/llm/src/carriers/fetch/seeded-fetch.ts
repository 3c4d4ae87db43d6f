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

/** Like `seededFetch`, but it always throws its errors and never turns them into a 400 response. */
export function throwingFetch(setup: Setup): typeof fetch {
  return async (input, init) => dispatch(setup, readOutgoing(input, init));
}

/**
 * Returns a fetch that seeds each generation call to one endpoint, and passes all other requests through.
 *
 * With the option `seeds`, every call gets a seed of its own. With the option `seed`, every call gets that same seed.
 * In that case replies are read only if you also pass `onCall`, `onWarning` or `recordings`, so without those a changed
 * fingerprint is not reported.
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
