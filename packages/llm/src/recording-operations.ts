// The conformance operations of the `recordings` profile, as calls to the public API.
import { decodeSeed } from "./case-inputs.js";
import { type ProviderId, Recordings, type SeededCall, seededFetch } from "./index.js";
import { fromBase64 } from "./json/bytes.js";
import { globSource } from "./json/patterns.js";

export interface KeyInput {
  provider: ProviderId;
  seed: string | null;
  url: string;
  headers: Record<string, string>;
  body: string;
  ignore_fields: string[];
  ignore_texts: string[];
}

export interface ReplyInput {
  provider: ProviderId;
  path: string;
  request: object;
  reply: { text: string } | { base64: string };
}

export const NO_FOLDER = "seedpath-no-such-folder";

export function ignoreList(input: Pick<KeyInput, "ignore_fields" | "ignore_texts">): (string | RegExp)[] {
  return [...input.ignore_fields, ...input.ignore_texts.map((text) => new RegExp(globSource(text, "\\*")))];
}

export const bodyOf = (reply: ReplyInput["reply"]): string | Uint8Array<ArrayBuffer> =>
  "text" in reply ? reply.text : fromBase64(reply.base64);

/** A miss names the file that it looked for, so a replay from a folder that does not exist shows the key. */
export async function keyInMiss(replay: Promise<Response>): Promise<string> {
  const miss = await replay.then(String, (error: unknown) => error);
  const found = /([0-9a-f]{32})\.json\. No call was made/.exec(String(miss))?.[1];
  if (found === undefined) throw miss;
  return found;
}

async function key(input: KeyInput): Promise<string> {
  const { provider, seed, url, headers, body } = input;
  const recordings = new Recordings(NO_FOLDER, { mode: "replay", ignore: ignoreList(input) });
  const send = seededFetch({ provider, seed: decodeSeed(seed), recordings, onWarning() {} });
  return keyInMiss(send(url, { method: "POST", headers, body }));
}

async function succeeded({ provider, path, request, reply }: ReplyInput): Promise<boolean | undefined> {
  const calls: SeededCall[] = [];
  const answer = async (): Promise<Response> => new Response(bodyOf(reply));
  const send = seededFetch({ provider, seed: undefined, onCall: (call) => calls.push(call), fetch: answer });
  await (await send(path, { method: "POST", body: JSON.stringify(request) })).arrayBuffer();
  return calls[0]?.ok;
}

export const recordings = { key, succeeded };
