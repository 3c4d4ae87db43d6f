// Works on JSON as text, because parsing and printing it again would round big integers and turn 1.0 into 1.
// Every function here takes text that JSON.parse has accepted.
import { withField } from "./fields.js";

interface Member {
  key: string;
  start: number;
  end: number;
}

export function skipSpace(text: string, from: number): number {
  let at = from;
  while (text.charCodeAt(at) <= 0x20) at++;
  return at;
}

export function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') at = endOfString(text, at) - 1;
    else if (character === "{" || character === "[") depth++;
    else if (depth === 0 && ",]} \t\r\n".includes(character)) return at;
    else if (character === "}" || character === "]") depth--;
  }
  return text.length;
}

/** The members of the object that opens at `open`. */
function membersAt(text: string, open: number): Member[] {
  const members: Member[] = [];
  let at = skipSpace(text, open + 1);
  while (text[at] !== "}") {
    const keyEnd = endOfString(text, at);
    const key = JSON.parse(text.slice(at, keyEnd));
    at = skipSpace(text, text.indexOf(":", keyEnd) + 1);
    const end = endOfValue(text, at);
    members.push({ key, start: at, end });
    at = skipSpace(text, end);
    if (text[at] === ",") at = skipSpace(text, at + 1);
  }
  return members;
}

/**
 * Returns the source text of a field's value. The field must exist. If a key is repeated, the last one counts, as in
 * JSON.parse.
 */
export function sourceOfField(text: string, field: string): string {
  let value = { start: skipSpace(text, 0), end: text.length };
  for (const name of field.split("."))
    value = membersAt(text, value.start).findLast(({ key }) => key === name) as Member;
  return text.slice(value.start, value.end);
}

/** Adds a field whose first key the object lacks. Unlike `spliceField`, it does not read through the text. */
export function appendField(text: string, field: string, value: unknown): string {
  const start = text.slice(0, text.lastIndexOf("}")).trimEnd();
  const member = JSON.stringify(withField({}, field, value)).slice(1, -1);
  return `${start}${start.endsWith("{") ? "" : ","}${member}${text.slice(start.length)}`;
}

/** Writes a field, and leaves every other byte as it is. What lies on the way to it must be an object, null or absent. */
export function spliceField(text: string, field: string, value: unknown, open: number = skipSpace(text, 0)): string {
  const [name, ...rest] = field.split(".") as [string, ...string[]];
  const members = membersAt(text, open);
  const found = members.findLast(({ key }) => key === name);
  if (found && rest.length > 0 && text[found.start] === "{")
    return spliceField(text, rest.join("."), value, found.start);
  const written = JSON.stringify(rest.length === 0 ? value : withField({}, rest.join("."), value));
  if (found) return text.slice(0, found.start) + written + text.slice(found.end);
  const at = members.at(-1)?.end ?? open + 1;
  return `${text.slice(0, at)}${members.length > 0 ? "," : ""}${JSON.stringify(name)}:${written}${text.slice(at)}`;
}
