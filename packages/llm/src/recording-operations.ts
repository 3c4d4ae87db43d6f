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

/** A miss names the file that it looked for, so a replay from a folder that does not exist shows the key. */
async function key({ provider, seed, url, headers, body, ignore_fields, ignore_texts }: KeyInput): Promise<string> {
  const ignore = [...ignore_fields, ...ignore_texts.map((text) => new RegExp(globSource(text, "\\*")))];
  const recordings = new Recordings("seedpath-no-such-folder", { mode: "replay", ignore });
  const send = seededFetch({ provider, seed: decodeSeed(seed), recordings, onWarning() {} });
  const miss = await send(url, { method: "POST", headers, body }).then(String, (error: unknown) => error);
  const found = /([0-9a-f]{32})\.json\. No call was made/.exec(String(miss))?.[1];
  if (found === undefined) throw miss;
  return found;
}

async function succeeded({ provider, path, request, reply }: ReplyInput): Promise<boolean | undefined> {
  const calls: SeededCall[] = [];
  const answer = async (): Promise<Response> => new Response("text" in reply ? reply.text : fromBase64(reply.base64));
  const send = seededFetch({ provider, seed: undefined, onCall: (call) => calls.push(call), fetch: answer });
  await (await send(path, { method: "POST", body: JSON.stringify(request) })).arrayBuffer();
  return calls[0]?.ok;
}

export const recordings = { key, succeeded };
