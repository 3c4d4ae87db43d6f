// A request to a path that the provider table lacks. It cannot be seeded, so the user must hear when that matters.
import { SeedingError } from "@seedpath/core";
import { isJsonObject, parseJson } from "../../json/fields.js";
import { looksLikeGeneration, namesOtherJob, protocolOfOtherJob } from "../../protocols/protocols.js";
import { mayHoldJson, type Outgoing, readBody, withBody } from "./outgoing.js";
import type { Setup } from "./setup.js";

const NAME_THE_PATH = "Add its path with defineProvider(provider, { paths })";

/** Without recordings there is nothing that outlives a fetch, and each request has a fetch of its own. */
const passedUnrecorded = new Set<string>();

function warnOnce({ policy, store }: Setup, { method, url }: Outgoing, rest: string): void {
  const passed = store?.passed ?? passedUnrecorded;
  const request = `${method} ${url.pathname}`;
  if (passed.has(request)) return;
  passed.add(request);
  policy.warn({ code: "passed-through", message: `${request} ${rest}` });
}

export async function sendOther(setup: Setup, outgoing: Outgoing): Promise<Response> {
  const { policy, inner, store } = setup;
  const { input, init, url, method } = outgoing;
  const mattersIfGeneration = (store !== undefined || policy.seed !== undefined) && !namesOtherJob(url.pathname);
  const isRead = method === "POST" && (mattersIfGeneration || store?.takesAllCalls) && mayHoldJson(outgoing);
  const given = isRead ? await readBody(outgoing) : undefined;
  const send = (): Promise<Response> =>
    inner(input, given && given.content !== init?.body ? withBody(outgoing, given.content) : init);
  const body = given && parseJson(given.text);
  const isGeneration = looksLikeGeneration(url.pathname, body);

  if (store?.takesAllCalls && given && isJsonObject(body)) {
    // Equal texts have equal embeddings in every repetition. Any other call may sample, so its repetitions stay apart.
    const seed = namesOtherJob(url.pathname) ? undefined : policy.seed;
    if (isGeneration && seed !== undefined)
      warnOnce(setup, outgoing, `looks like a generation call, and is recorded but not seeded. ${NAME_THE_PATH}.`);
    return store.serve({
      exchange: {
        send,
        protocol: protocolOfOtherJob(url.pathname),
        request: body,
        wantsStream: false,
        fingerprintField: null,
      },
      outgoing,
      text: given.text,
      isKnown: false,
      provider: policy.provider.id,
      seed,
      status: seed === undefined ? "unseeded" : "omitted",
      report() {},
      warn: policy.warn,
    });
  }
  if (isGeneration && store?.isOffline) {
    const cause = `POST ${url.pathname} looks like a generation call, but ${policy.provider.id} has no such path, so it has no recording.`;
    throw new SeedingError(
      "recording-missing",
      `${cause} No call was made. ${NAME_THE_PATH}, or record with { calls: "all" }.`,
    );
  }
  if (isGeneration)
    warnOnce(setup, outgoing, `looks like a generation call, but is neither seeded nor recorded. ${NAME_THE_PATH}.`);
  else if (store?.isOffline)
    warnOnce(
      setup,
      outgoing,
      'reaches the server although this is a replay. { calls: "all" } records every POST of a JSON object.',
    );
  return send();
}
