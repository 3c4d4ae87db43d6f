// Removes the parts of a request that are neither compared nor recorded: credentials, and whatever the user lists in
// the option `ignore`.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { childrenOf, mapStrings, removeAt, type Tree, textOf } from "../json/tree.js";
import { credentialFields } from "../protocols/protocols.js";

export interface Ignore {
  /** Takes the fields that do not count out of the tree itself, and gives the credentials among them. */
  removeFields(body: Tree): Member[];
  /** Gives a copy in which what the patterns match is replaced, or the tree itself when there are none. */
  maskTexts(tree: Tree): Tree;
}

/** A member of an object whose value is text. */
export type Member = [key: string, text: string];

const MARK = "[ignored]";

const isRegExp = (value: unknown): value is RegExp => Object.prototype.toString.call(value) === "[object RegExp]";

function membersIn([key, tree]: [string, Tree]): Member[] {
  const text = textOf(tree);
  return text === undefined ? childrenOf(tree).flatMap(membersIn) : [[key, text]];
}

function checkIgnore(ignore: unknown): void {
  const isValid = (entry: unknown): boolean =>
    isRegExp(entry) || (typeof entry === "string" && /^[^.[\]]+(\.[^.[\]]+)*$/.test(entry));
  if (Array.isArray(ignore) && ignore.every(isValid)) return;
  const wrong = Array.isArray(ignore)
    ? `holds ${describe(ignore.find((entry) => !isValid(entry)))}`
    : `is ${describe(ignore)}`;
  const fix = 'Pass a list of fields, such as "user" or "messages.*.name", and of regular expressions.';
  throw new SeedingError("invalid-options", `The option ignore ${wrong}. ${fix}`);
}

let secretFields: string[][] | undefined;

export function ignoring(ignore: readonly (string | RegExp)[]): Ignore {
  checkIgnore(ignore);
  secretFields ??= credentialFields().map((field) => field.split("."));
  const secrets = secretFields;
  const fields = ignore.flatMap((entry) => (typeof entry === "string" ? [entry.split(".")] : []));
  const patterns = ignore
    .filter(isRegExp)
    .map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, "")}g`));
  const withoutMatches = (text: string): string =>
    patterns.reduce((rest, pattern) => rest.replace(pattern, (match) => match && MARK), text);
  return {
    removeFields(body) {
      const credentials: Member[] = [];
      for (const keys of secrets) for (const removed of removeAt(body, keys)) credentials.push(...membersIn(removed));
      for (const keys of fields) removeAt(body, keys);
      return credentials;
    },
    maskTexts: (tree) => (patterns.length === 0 ? tree : mapStrings(tree, withoutMatches)),
  };
}

/**
 * The model's name is never masked. A pattern for dates also matches the names of a model's snapshots, and two
 * snapshots must never share a reply.
 */
export function maskBody({ maskTexts }: Ignore, body: Tree): Tree {
  const masked = maskTexts(body);
  const model = body instanceof Map ? body.get("model") : undefined;
  if (masked instanceof Map && model !== undefined) masked.set("model", model);
  return masked;
}

/** Takes out of a body all that does not count. It may change the tree that it is given. */
export function strip(ignore: Ignore, body: Tree): { body: Tree; credentials: Member[] } {
  const credentials = ignore.removeFields(body);
  return { body: maskBody(ignore, body), credentials };
}

/** Some servers repeat a request's tools in their reply, credentials and all. */
export function withoutEchoes(reply: string, credentials: Member[]): string {
  const spellings = credentials.flatMap(([key, text]) =>
    [":", ": "].map((colon) => [JSON.stringify(key) + colon, text] as const),
  );
  return spellings.reduce(
    (rest, [start, text]) => rest.split(start + JSON.stringify(text)).join(start + JSON.stringify(MARK)),
    reply,
  );
}
