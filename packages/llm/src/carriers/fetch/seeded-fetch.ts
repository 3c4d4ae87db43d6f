import { SeedingError } from "@seedpath/core";
import { findRoute } from "../../requests/route.js";
import { generate } from "./generation-call.js";
import { sendOther } from "./other-request.js";
import { readOutgoing, refuse } from "./outgoing.js";
import { checkSetup, type SeededFetchOptions } from "./setup.js";

/**
 * A fetch that puts the seed in each generation call to one endpoint, and passes all other requests through.
 * It reads replies, and so reports a changed fingerprint, only when given `onCall`, `onWarning` or `recordings`.
 *
 * @example
 * ```ts
 * const client = new OpenAI({ fetch: seededFetch({ provider: "openai-chat", seed: requestSeed(run, "agent") }) });
 * ```
 * @throws A `SeedingError` when the endpoint cannot take the seed.
 */
export function seededFetch(options: SeededFetchOptions): typeof fetch {
  const setup = checkSetup(options);
  if (setup.policy.seed === undefined && !setup.readsReplies) return async (input, init) => setup.inner(input, init);
  return async (input, init) => {
    const outgoing = readOutgoing(input, init);
    const route = outgoing.method === "POST" ? findRoute(setup.policy.provider, outgoing.url.pathname) : undefined;
    try {
      return await (route ? generate(setup, outgoing, route) : sendOther(setup, outgoing));
    } catch (error) {
      if (error instanceof SeedingError) return refuse(outgoing, error);
      throw error;
    }
  };
}
