import { fail } from "node:assert";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { excerpt, misuse, showList, showPath, textsOf } from "./show.js";
import { textsIn } from "./texts-in.js";

const MASK = "<redacted value ";

const countMasks = (text: string): number => text.split(MASK).length;

const cannotFail = (cause: string): SeedingError =>
  new SeedingError("invalid-options", `assertRedacted could miss a leak. ${cause}`);

/** An empty list or plain object really holds nothing. An instance of a class may only be hiding what it holds. */
function isContainer(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
  // An iterator that yields nothing has probably been read before.
  return isPlain || (Symbol.iterator in value && !("next" in value));
}

/** Tool arguments and JSON answers are text, in which an escape such as `\u00e9` would hide a value. */
function withoutEscapes(text: string): string {
  return text.replace(/\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

/** A URL or a form writes a value as `ren%C3%A9%40example.com`. */
const withoutPercents = (text: string): string =>
  text.replace(/(%[0-9a-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());

/** The ways to read a text. Each undoes one more kind of escape. */
function readingsOf(text: string): string[] {
  const unescaped = withoutEscapes(text);
  return [
    text,
    unescaped,
    withoutEscapes(unescaped),
    withoutPercents(unescaped),
    withoutPercents(unescaped.replaceAll("+", " ")),
  ].map((reading) => reading.normalize());
}

/** Gives a function that replaces each value, in any case, by its place in the list. */
function masking(values: string[]): (text: string) => string {
  const longestFirst = values.toSorted((a, b) => b.length - a.length);
  const groups = longestFirst.map((value) => `(${value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")})`);
  const pattern = new RegExp(groups.join("|"), "giu");
  return (text) =>
    text.replace(pattern, (_whole, ...matches) => {
      const value = longestFirst[matches.findIndex((match) => match !== undefined)] as string;
      return `${MASK}${values.indexOf(value)}>`;
    });
}

/**
 * Asserts that none of the values appears, in any letter case, anywhere in a text or a structure. The failure message
 * shows where each was found, with the value masked, because test logs are widely read.
 *
 * @throws A `SeedingError` when the assertion could not fail: for no values, or an output that cannot be read.
 */
export function assertRedacted(output: unknown, values: Iterable<string | number | bigint> & object): void {
  const secrets = textsOf(values, "assertRedacted", "redacted values").map((secret) => secret.normalize());
  if (secrets.includes("")) throw misuse("assertRedacted", "values with at least one character", "");
  if (secrets.length === 0) throw cannotFail("The list of values is empty.");
  const mask = masking(secrets);
  const maskAll = (text: string): string => {
    // The same text may hold another value under another kind of escape, so the reading that masks the most is shown.
    const masked = readingsOf(text).map(mask);
    return masked.reduce((best, reading) => (countMasks(reading) > countMasks(best) ? reading : best));
  };
  const placeOf = (path: PropertyKey[]): string =>
    showPath(path.map((key) => (typeof key === "number" ? key : maskAll(String(key)))));
  const unreadable: string[] = [];
  const texts = [
    ...textsIn(output, [], new Set(), (path, value) => unreadable.push(`${placeOf(path)} is ${describe(value)}`)),
  ];
  const leaks = texts.flatMap(([path, text]) => {
    if (readingsOf(text).every((reading) => mask(reading) === reading)) return [];
    const masked = maskAll(text);
    return `${placeOf(path)}: ${excerpt(masked, masked.indexOf(MASK))}`;
  });
  if (leaks.length > 0) fail(showList("The output holds a redacted value:", [...new Set(leaks)]));
  if (unreadable[0])
    throw cannotFail(`The ${unreadable[0]}, whose content cannot be read here. Await or read it first.`);
  if (texts.length === 0 && !isContainer(output))
    throw cannotFail(`The output is ${describe(output)}, which shows no text.`);
}
