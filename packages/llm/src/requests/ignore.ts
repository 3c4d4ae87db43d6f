// What counts neither in a recording's key nor in its file: credentials, and what the user names.
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { childrenOf, mapStrings, removeAt, type Tree } from "../../json/tree.js";
import { credentialFields } from "../../protocols/protocols.js";

/** Takes out of a body what does not count. It may change the tree that it is given. */
export type Strip = (body: Tree) => { body: Tree; credentials: Member[] };

/** A member of an object whose value is text. */
type Member = [key: string, text: string];

const MARK = "[ignored]";

const isRegExp = (value: unknown): value is RegExp => Object.prototype.toString.call(value) === "[object RegExp]";

const membersIn = ([key, tree]: [string, Tree]): Member[] =>
  typeof tree === "string" ? [[key, tree]] : childrenOf(tree).flatMap(membersIn);

function checkIgnore(ignore: unknown): void {
  const isValid = (entry: unknown): boolean =>
    isRegExp(entry) || (typeof entry === "string" && /^[^.[\]]+(\.[^.[\]]+)*$/.test(entry));
  if (Array.isArray(ignore) && ignore.every(isValid)) return;
  const wrong = Array.isArray(ignore)
    ? `holds ${describe(ignore.find((entry) => !isValid(entry)))}`
    : `is ${describe(ignore)}`;
  const mend = 'Pass a list of fields, such as "user" or "messages.*.name", and of regular expressions.';
  throw new SeedingError("invalid-options", `The option ignore ${wrong}. ${mend}`);
}

export function stripping(ignore: readonly (string | RegExp)[]): Strip {
  checkIgnore(ignore);
  const secretFields = credentialFields().map((field) => field.split("."));
  const fields = ignore.flatMap((entry) => (typeof entry === "string" ? [entry.split(".")] : []));
  const patterns = ignore
    .filter(isRegExp)
    .map(({ source, flags }) => new RegExp(source, `${flags.replace(/[gy]/g, "")}g`));
  const withoutMatches = (text: string): string =>
    patterns.reduce((rest, pattern) => rest.replace(pattern, (match) => match && MARK), text);
  return (body) => {
    const credentials = secretFields.flatMap((keys) => removeAt(body, keys)).flatMap(membersIn);
    for (const keys of fields) removeAt(body, keys);
    if (patterns.length === 0) return { body, credentials };
    const masked = mapStrings(body, withoutMatches);
    // A pattern for dates also matches the names of a model's snapshots, which must never share a reply.
    const model = body instanceof Map ? body.get("model") : undefined;
    if (masked instanceof Map && model !== undefined) masked.set("model", model);
    return { body: masked, credentials };
  };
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
