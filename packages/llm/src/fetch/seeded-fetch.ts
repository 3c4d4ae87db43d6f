import { isUtf8 } from "node:buffer";
import { SeedingError } from "@seedpath/core";
import { checkOptions, describe, globalSeedToJson } from "@seedpath/core/internal";
import { readText } from "../fields.js";
import { noteFingerprint, type SeededCall } from "../observe.js";
import { checkCallback, checkHasSeed, checkPolicy, type Policy, SEED_OPTIONS, type SeedOptions } from "../policy.js";
import { findProvider, type ProviderRef } from "../providers.js";
import { type Report, recordOrReplay } from "../recordings/record.js";
import { Recordings } from "../recordings/recordings.js";
import { identify } from "../recordings/request-key.js";
import { generationEnding, wrongEndpoint } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { type Outgoing, readBytes, readOutgoing, refuse, withBody } from "./outgoing.js";
import { type SeededText, seedText, unreadableBody } from "./seed-text.js";

/** The options of `seededFetch`. */
export interface SeededFetchOptions extends SeedOptions {
  provider: ProviderRef;
  /** Every generation call through this fetch carries it, retries included. */
  seed: number | undefined;
  /** Stores each reply and replays it. With this, `onUnsupported` defaults to `"omit"`. */
  recordings?: Recordings | undefined;
  /** Called for each generation call, before its reply ends for the caller. */
  onCall?: ((call: SeededCall) => void) | undefined;
  /** The fetch that sends the request. The default is the global one. */
  fetch?: typeof fetch | undefined;
}

interface Setup extends Pick<SeededFetchOptions, "recordings" | "onCall"> {
  policy: Policy;
  inner: typeof fetch;
  /** Reading replies costs time, so it is done only for someone who listens. */
  readsReplies: boolean;
}

const OPTIONS = ["provider", "seed", "recordings", "onCall", "fetch", ...SEED_OPTIONS];

function checkSetup(options: SeededFetchOptions): Setup {
  checkOptions(options, OPTIONS, "seededFetch");
  checkHasSeed(options, "seededFetch");
  const { recordings, onCall, onWarning, onUnsupported = recordings && "omit", fetch: inner = fetch } = options;
  checkCallback(onCall, "onCall");
  checkCallback(inner, "fetch");
  if (recordings !== undefined && !(recordings instanceof Recordings)) {
    const mend = 'Pass new Recordings("folder").';
    throw new SeedingError("invalid-options", `The option recordings is ${describe(recordings)}. ${mend}`);
  }
  const policy = checkPolicy(findProvider(options.provider), options.seed, { onUnsupported, onWarning });
  return { policy, inner, recordings, onCall, readsReplies: Boolean(recordings ?? onCall ?? onWarning) };
}

function reporter({ policy, onCall }: Setup, { url }: Outgoing, seeded: SeededText | undefined): Report {
  return (facts, replayed) => {
    const call: SeededCall = {
      provider: policy.provider.id,
      seed: globalSeedToJson(seeded?.seed) ?? undefined,
      status: seeded?.status ?? "unseeded",
      model: facts?.model ?? readText(seeded?.parsed, "model") ?? /\/models\/([^/:]+):/.exec(url.pathname)?.[1],
      fingerprint: facts?.fingerprint,
      ok: facts?.whole ?? false,
      replayed,
    };
    onCall?.(call);
    noteFingerprint(url.origin, call, policy.warn);
    return undefined;
  };
}

function textOf(body: string | Uint8Array): string {
  if (typeof body === "string") return body;
  return isUtf8(body) ? new TextDecoder().decode(body) : "";
}

async function generate(setup: Setup, outgoing: Outgoing): Promise<Response> {
  const { policy, inner, recordings } = setup;
  const given = typeof outgoing.init?.body === "string" ? outgoing.init.body : await readBytes(outgoing);
  const seeded = seedText(policy, textOf(given));
  if (!seeded && (policy.seed !== undefined || recordings)) throw unreadableBody(outgoing.url.pathname);
  const body = seeded && (typeof given === "string" ? seeded.text : new TextEncoder().encode(seeded.text));
  const send = (): Promise<Response> => inner(outgoing.input, withBody(outgoing, body ?? given));
  if (!setup.readsReplies) return send();
  const wantsStream = seeded?.parsed.stream === true || outgoing.url.pathname.endsWith("streamGenerateContent");
  const call = { send, wantsStream, fingerprintField: policy.provider.fingerprint_field };
  const report = reporter(setup, outgoing, seeded);
  if (!seeded || !recordings) return exchange(call, ({ reply }) => report(reply, false));
  const request = identify(policy, outgoing, seeded);
  return recordOrReplay({ recordings, request, call, report, signal: outgoing.signal, warn: policy.warn });
}

/**
 * A fetch that puts the seed in each generation call to one endpoint, and passes all other requests through.
 * It reads replies, and so reports a changed fingerprint, only when given `onCall`, `onWarning` or `recordings`.
 */
export function seededFetch(options: SeededFetchOptions): typeof fetch {
  const setup = checkSetup(options);
  const { inner, policy } = setup;
  const idle = policy.seed === undefined && !setup.readsReplies;
  return async (input, init) => {
    const outgoing = readOutgoing(input, init);
    const ending = outgoing.method === "POST" ? generationEnding(outgoing.url.pathname, policy.provider) : undefined;
    if (ending === undefined || idle) return inner(input, init);
    try {
      const misdirected = policy.seed !== undefined && !policy.provider.paths.includes(ending);
      if (misdirected) throw wrongEndpoint(ending, policy.provider);
      return await generate(setup, outgoing);
    } catch (error) {
      if (error instanceof SeedingError) return refuse(outgoing, error);
      throw error;
    }
  };
}
