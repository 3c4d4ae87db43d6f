// What makes two requests the same recording. spec/rules/recordings.md states the rules.
import { hexDigest } from "@seedpath/core/internal";
import type { Recording } from "@seedpath/spec/types/recording";
import type { StorableCall } from "../../carriers/store.js";
import { canonicalJson, childrenOf, parseTree, printTree, type Tree, treeOf } from "../../json/tree.js";
import type { Strip } from "./ignore.js";

export interface Identity extends Pick<Recording, "key" | "provider" | "seed" | "status" | "request"> {
  /** The key without the order of properties and with nothing ignored, which is what release 0.1 stored under. */
  plainKey: string;
  credentials: ReturnType<Strip>["credentials"];
}

/** These choose the model, or the API's version or form. Any other may be a credential, and is never looked at. */
const QUERY_NAMES = ["alt", "api-version", "beta"];
const PLAIN_HEADER_NAMES = ["anthropic-beta", "openai-beta"];
const HEADER_NAMES = [
  ...PLAIN_HEADER_NAMES,
  "ai-language-model-id",
  "ai-language-model-streaming",
  "ai-model-id",
  "azureml-model-deployment",
];
/** A name counts by its end, so that `api_key` is a credential while `keyword`, `author` and `pageToken` are not. */
const SECRET_NAME =
  /(key|(?<!(page|next|continuation)[-_]?)token|secret|sig|signature|auth|authorization|pass|password|credentials?)$|^code$|^x-amz-/i;

function pick(names: string[], valueAt: (name: string) => string | null): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, valueAt(name)]).filter(([, value]) => value));
}

/** Nobody knows which parameters of an unknown path matter, so there all count that are not named like a credential. */
function queryOf({ searchParams }: URL, isKnown: boolean): Record<string, string> {
  if (isKnown) return pick(QUERY_NAMES, (name) => searchParams.get(name));
  return pick(
    [...searchParams.keys()].filter((name) => !SECRET_NAME.test(name)),
    (name) => searchParams.getAll(name).join("&"),
  );
}

/** The names in each JSON Schema's `properties`, whose order is the order in which the model writes its answer. */
export function propertyOrders(tree: Tree): string[][] {
  const children = tree instanceof Map ? childrenOf(tree).sort(([a], [b]) => (a < b ? -1 : 1)) : childrenOf(tree);
  return children.flatMap(([key, child]) => {
    const isOrdered = key === "properties" && child instanceof Map && child.size > 1;
    return isOrdered ? [[...child.keys()], ...propertyOrders(child)] : propertyOrders(child);
  });
}

const keyOf = (head: object, body: Tree): string =>
  hexDigest(`[${canonicalJson(treeOf(head))},${canonicalJson(body)}]`).slice(0, 32);

/** The host is left out, so that a recording outlives a server's address. */
export function identify({ outgoing, text, isKnown, provider, seed, status }: StorableCall, strip: Strip): Identity {
  const headers = new Headers(outgoing.headers);
  const target = {
    path: outgoing.url.pathname,
    query: queryOf(outgoing.url, isKnown),
    headers: pick(HEADER_NAMES, (name) => headers.get(name)),
  };
  const head = { provider, seed: seed ?? null };
  const whole = parseTree(text);
  const plainKey = keyOf({ ...head, ...target, headers: pick(PLAIN_HEADER_NAMES, (name) => headers.get(name)) }, whole);
  const { body, credentials } = strip(whole);
  const order = propertyOrders(body);
  const key = keyOf({ ...head, ...target, ...(order.length > 0 && { order }) }, body);
  return { key, plainKey, credentials, ...head, status, request: { ...target, body: JSON.parse(printTree(body)) } };
}
