// A seeder gives the fetch or the middleware the seed of each call. There is one kind of seeder for the option `seed`
// and one for the option `seeds`.
import type { WireProtocol } from "@seedpath/spec/types/protocols";
import type { Provider } from "@seedpath/spec/types/providers";
import type { Channels } from "../protocols/said.js";
import type { Target } from "../requests/request-digest.js";
import type { SeededCall } from "./observe.js";

/** A generation call before it is seeded. The parts that take time to make are functions. */
export interface CallRequest {
  /** The row to whose range the seed is fitted. */
  provider: Provider;
  protocol: WireProtocol;
  /** The body, which is a JSON object. */
  text(): string;
  target(): Target;
  /** The request's headers, with their names in lower case. */
  headers(): ReadonlyMap<string, string>;
  /** Where in the body a seed goes, or null when this call cannot carry one. */
  seedField: string | null;
  /** The value that the body already has in that field. */
  ownSeed: unknown;
  /** False at temperature 0, where equal requests get equal replies whatever their seeds. */
  isSampled: boolean;
  /** False for a call to a path that the provider table lacks. */
  isKnown: boolean;
}

/** How a call ended. It is `unsent` when it was refused, or had no recording to replay. */
export interface Outcome extends Omit<SeededCall, "status"> {
  status: SeededCall["status"] | "unsent";
  /** True for a failure that the client may have taken for an answer. */
  failsQuietly?: boolean | undefined;
  recording?: string | undefined;
  said?: Channels | undefined;
}

export interface Ticket {
  seed: number | undefined;
  /**
   * Reports how the call ended. It must be called before the client learns the outcome. Calling it again has no effect.
   */
  end(outcome: Outcome): void;
}

export interface Seeder {
  /** False when there is no seed, or the generator is disabled. */
  isSeeding: boolean;
  /** True for the option `seeds`. Such a seeder must be told whether each reply succeeded. */
  isPerCall: boolean;
  wantsReplyDigest: boolean;
  begin(request: CallRequest): Ticket;
}

export function ticketFor(seed: number | undefined, onEnd: Ticket["end"]): Ticket {
  let hasEnded = false;
  return {
    seed,
    end(outcome) {
      if (hasEnded) return;
      hasEnded = true;
      onEnd(outcome);
    },
  };
}

/** For a request that gets no seed, and no line in the log. */
export const NO_TICKET: Ticket = { seed: undefined, end() {} };

export function unsent(provider: string): Outcome {
  const nothing = { seed: undefined, model: undefined, fingerprint: undefined };
  return { ...nothing, provider, status: "unsent", ok: false, replayed: false };
}
