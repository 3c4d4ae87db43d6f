// What makes two requests the same, for a recording's key and for the call log. Rules recordings-1 and calls-7 define it.
import { shortDigest } from "@seedpath/core/internal";
import { canonicalJson, childrenOf, type Tree, treeOf } from "../json/tree.js";

/**
 * The parts of a request, other than its body, that identify it. The host is left out, so that a recording still works
 * when the server's address changes.
 */
export interface Target {
  path: string;
  query: Record<string, string>;
  headers: Record<string, string>;
}

/** These choose the model, or the API's version or form. Any other may be a credential, and is never looked at. */
const QUERY_NAMES = ["alt", "api-version", "beta"];
export const PLAIN_HEADER_NAMES: string[] = ["anthropic-beta", "openai-beta"];
const HEADER_NAMES = [
  ...PLAIN_HEADER_NAMES,
  "ai-language-model-id",
  "ai-language-model-streaming",
  "ai-model-id",
  "azureml-model-deployment",
];
/**
 * Most of these words match only at the end of a name, so that `api_key` is a credential while `keyword`, `author` and
 * `pageToken` are not.
 */
const SECRET_NAME =
  /(key|(?<!(page|next|continuation)[-_]?)token|secret|sig|signature|auth|authorization|pass|password|credentials?)$|^code$|^x-amz-/i;

export function pick(names: string[], valueAt: (name: string) => string | null): Record<string, string> {
  return Object.fromEntries(names.map((name) => [name, valueAt(name)]).filter(([, value]) => value));
}

/**
 * For an unknown path we cannot know which query parameters matter, so all of them count except those that are named
 * like a credential.
 */
function queryOf(url: URL, isKnown: boolean): Record<string, string> {
  if (url.search === "") return {};
  const { searchParams } = url;
  if (isKnown) return pick(QUERY_NAMES, (name) => searchParams.get(name));
  return pick(
    [...searchParams.keys()].filter((name) => !SECRET_NAME.test(name)),
    (name) => searchParams.getAll(name).join("&"),
  );
}

/** `headers` has its names in lower case. `isKnown` is false for a path that the provider table lacks. */
export function targetOf(url: URL, headers: ReadonlyMap<string, string>, isKnown: boolean): Target {
  const counted = pick(HEADER_NAMES, (name) => headers.get(name) ?? null);
  return { path: url.pathname, query: queryOf(url, isKnown), headers: counted };
}

/** The names in each JSON Schema's `properties`, whose order is the order in which the model writes its answer. */
export function propertyOrders(tree: Tree): string[][] {
  const children = tree instanceof Map ? childrenOf(tree).sort(([a], [b]) => (a < b ? -1 : 1)) : childrenOf(tree);
  return children.flatMap(([key, child]) => {
    const isOrdered = key === "properties" && child instanceof Map && child.size > 1;
    return isOrdered ? [[...child.keys()], ...propertyOrders(child)] : propertyOrders(child);
  });
}

const digestWith = (head: object, canonicalBody: string): string =>
  shortDigest(`[${canonicalJson(treeOf(head))},${canonicalBody}]`);

/** The digest in which the order of properties plays no part. */
export const plainDigest = (head: object, body: Tree): string => digestWith(head, canonicalJson(body));

export function requestDigest(head: object, body: Tree): string {
  const canonical = canonicalJson(body);
  // Searching the text is much quicker than walking the tree, and most requests have no schema.
  const order = canonical.includes('"properties":{') ? propertyOrders(body) : [];
  return digestWith(order.length > 0 ? { ...head, order } : head, canonical);
}
