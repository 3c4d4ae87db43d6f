// Handles a request to a path that the provider table lacks. Such a request cannot be seeded, so the user is warned if
// it looks like one that should be.
import { SeedingError } from "@seedpath/core";
import { isJsonObject, parseJson } from "../../json/fields.js";
import { looksLikeGeneration, namesOtherJob, protocolOfOtherJob } from "../../protocols/protocols.js";
import { NO_TICKET, type Ticket } from "../seeder.js";
import { mayHoldJson, type Outgoing, readBody, withBody } from "./outgoing.js";
import { sendSeeded, withTicket } from "./seeded-call.js";
import type { Setup } from "./setup.js";

const NAME_THE_PATH = "Add its path with defineProvider(provider, { paths })";

/**
 * The requests that were already warned about when no recordings are in use. The set is global, because a program may
 * make a new fetch for each request.
 */
const passedUnrecorded = new Set<string>();

function warnOnce({ policy, store }: Setup, { method, url }: Outgoing, rest: string): void {
  const passed = store?.passed ?? passedUnrecorded;
  const request = `${method} ${url.pathname}`;
  if (passed.has(request)) return;
  passed.add(request);
  policy.warn({ code: "passed-through", message: `${request} ${rest}` });
}

function missingRecording({ policy }: Setup, { url }: Outgoing): SeedingError {
  const cause = `POST ${url.pathname} looks like a generation call, but ${policy.provider.id} has no such path, so it has no recording.`;
  const advice = `${NAME_THE_PATH}, or record with { calls: "all" }.`;
  return new SeedingError("recording-missing", `${cause} No call was made. ${advice}`);
}

export async function sendOther(setup: Setup, outgoing: Outgoing): Promise<Response> {
  const { policy, seeder, inner, store } = setup;
  const { input, init, url, method } = outgoing;
  const isOtherJob = namesOtherJob(url.pathname);
  const mattersIfGeneration = (store !== undefined || seeder.isSeeding) && !isOtherJob;
  const isRead = method === "POST" && (mattersIfGeneration || store?.takesAllCalls) && mayHoldJson(outgoing);
  const given = isRead ? await readBody(outgoing) : undefined;
  const send = (): Promise<Response> =>
    inner(input, given && given.content !== init?.body ? withBody(outgoing, given.content) : init);
  const text = given?.text ?? "";
  const body = given && parseJson(text);
  const isGeneration = looksLikeGeneration(url.pathname, body);
  const isRecorded = store?.takesAllCalls === true && isJsonObject(body);

  function warnOrRefuse(): void {
    if (isGeneration && !isRecorded && store?.isOffline) throw missingRecording(setup, outgoing);
    if (isGeneration && (!isRecorded || seeder.isSeeding)) {
      const fate = isRecorded ? "and is recorded but not seeded" : "but is neither seeded nor recorded";
      warnOnce(setup, outgoing, `looks like a generation call, ${fate}. ${NAME_THE_PATH}.`);
    } else if (!isRecorded && store?.isOffline) {
      const advice = '{ calls: "all" } records every POST of a JSON object.';
      warnOnce(setup, outgoing, `reaches the server although this is a replay. ${advice}`);
    }
  }

  // A generation call that could not be seeded must still be logged. Otherwise the log would suggest that every call
  // was seeded.
  if (!isRecorded && !(isGeneration && seeder.isPerCall)) {
    warnOrRefuse();
    return send();
  }
  const protocol = protocolOfOtherJob(url.pathname);
  function sendWith(ticket: Ticket): Promise<Response> {
    warnOrRefuse();
    const { seed } = ticket;
    return sendSeeded(setup, ticket, {
      outgoing,
      policy,
      seeded: { text, seed, status: seed === undefined ? "unseeded" : "omitted" },
      exchange: { send, protocol, request: body, wantsStream: false, fingerprintField: null },
      store: isRecorded ? store : undefined,
      isKnown: false,
    });
  }
  // Equal texts have equal embeddings in every repetition, so such calls need no seed. Any other call may sample, so it
  // gets a seed that keeps its repetitions apart.
  if (isOtherJob) return sendWith(NO_TICKET);
  const parts = { protocol, seedField: null, ownSeed: undefined, isSampled: true, isKnown: false };
  return withTicket(setup, outgoing, text, parts, sendWith);
}
