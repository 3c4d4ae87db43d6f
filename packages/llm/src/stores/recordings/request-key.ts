// What makes two requests the same recording. spec/rules/recordings.md states the rules.
import type { Recording } from "@seedpath/spec/types/recording";
import type { StorableCall } from "../../carriers/store.js";
import { parseTree, printTree } from "../../json/tree.js";
import { numberIds } from "../../protocols/dialogue.js";
import { type Ignore, type Member, strip } from "../../requests/ignore.js";
import { PLAIN_HEADER_NAMES, pick, plainDigest, requestDigest } from "../../requests/request-digest.js";

export interface Identity extends Pick<Recording, "key" | "provider" | "seed" | "status" | "request"> {
  /** The key without the order of properties and with nothing ignored, which is what release 0.1 stored under. */
  plainKey: string;
  credentials: Member[];
}

export function identify(call: StorableCall, ignore: Ignore): Identity {
  const { target, text, provider, seed, status } = call;
  const head = { provider, seed: seed ?? null };
  const whole = parseTree(text);
  const plainHeaders = pick(PLAIN_HEADER_NAMES, (name) => target.headers[name] ?? null);
  const plainKey = plainDigest({ ...head, ...target, headers: plainHeaders }, whole);
  const { body, credentials } = strip(ignore, whole);
  // Identical calls may swap their seeds from run to run, so each must be able to find the other's recording.
  if (call.hasSeedOfItsOwn) numberIds(call.exchange.protocol, body);
  const key = requestDigest({ ...head, ...target }, body);
  return { key, plainKey, credentials, ...head, status, request: { ...target, body: JSON.parse(printTree(body)) } };
}
