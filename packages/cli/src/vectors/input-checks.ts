// Our operations trust their input, because the runner's is always well formed. A request that was typed by hand may
// not be, and someone writing a port would trust the answer. So the input is compared with those of the operation's
// test vectors.
import { quoted } from "@seedpath/audit/internal";
import { isRecord } from "@seedpath/core/internal";
import type { Case } from "@seedpath/spec";

function typeOf(value: unknown): string {
  if (value === undefined) return "missing";
  if (value === null) return "null";
  if (typeof value === "object") return Array.isArray(value) ? "an array" : "an object";
  return `a ${typeof value}`;
}

const memberOf = (input: Case["input"], name: string): unknown =>
  Object.hasOwn(input, name) ? input[name] : undefined;

/** The members of the input that are unlike those of every case, such as a misspelt one, or a number for a text. */
export function doubtsAbout(input: Case["input"], cases: Case[]): string[] {
  if (cases.length === 0) return [];
  const names = new Set([input, ...cases.map((vector) => vector.input)].flatMap(Object.keys));
  return [...names].flatMap((name) => {
    const given = typeOf(memberOf(input, name));
    const usual = new Set(cases.map((vector) => typeOf(memberOf(vector.input, name))));
    if (usual.has(given)) return [];
    usual.delete("missing");
    if (usual.size === 0) return [`No case of this operation has a member ${quoted(name)}. Is it misspelt?`];
    return [`The member ${quoted(name)} is ${given}. In the cases it is ${[...usual].join(" or ")}.`];
  });
}

/** A larger float is refused as a number in JavaScript too, so it can be passed on. */
const isWholeFloat = (bits: unknown): boolean =>
  typeof bits === "string" &&
  /^[0-9a-f]{16}$/i.test(bits) &&
  Number.isSafeInteger(Buffer.from(bits, "hex").readDoubleBE());

/** How spec/rules/derivation.md writes the kinds of input that JavaScript would mistake for others. */
const SPELLINGS: Record<string, (value: Record<string, unknown>) => boolean> = {
  "whole-float": (value) => isWholeFloat(value.float),
  "invalid-utf8": (value) => "bytes" in value,
};

/** Names the kind of this input if JavaScript cannot represent it. For example, JavaScript cannot tell 42.0 from 42. */
export function unrepresentableIn(input: Case["input"], cases: Case[]): string | undefined {
  const parts: unknown[] = [input];
  // The loop also visits what it appends, so no depth of nesting can overflow the stack.
  for (const part of parts)
    for (const inner of isRecord(part) || Array.isArray(part) ? Object.values(part) : []) parts.push(inner);
  const members = parts.filter(isRecord);
  const tested = Object.entries(SPELLINGS).filter(([kind]) => cases.some(({ needs }) => needs === kind));
  return tested.find(([, isSpelling]) => members.some(isSpelling))?.[0];
}
