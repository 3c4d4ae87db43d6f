// Computes a digest of a reply's content. Ids, timestamps and the way that a stream was split into chunks do not affect
// it. Rule calls-12 defines it.
import { isRecord, shortDigest } from "@seedpath/core/internal";
import { protocolTable } from "@seedpath/spec/protocol-table";
import type { ReplyRules } from "@seedpath/spec/types/protocols";
import { readField } from "../json/fields.js";
import { canonicalJson, treeOf } from "../json/tree.js";

const SKIPPED = new Set(protocolTable.reply_members.skipped);
const VERBATIM = new Set(protocolTable.reply_members.verbatim);

/** A reply's content so far. Each key is a position in an answer, and its value is the text that has arrived there. */
export type Channels = Map<string, string>;

function append(channels: Channels, name: string, text: string): void {
  if (text !== "") channels.set(name, (channels.get(name) ?? "") + text);
}

function visit(channels: Channels, name: string, value: unknown): void {
  if (typeof value === "string") append(channels, name, value);
  else if (typeof value === "number") append(channels, name, `${value},`);
  else if (Array.isArray(value)) for (const item of value) visit(channels, name, item);
  else if (isRecord(value)) {
    const prefix = typeof value.index === "number" ? `${name}[${value.index}].` : `${name}.`;
    for (const [key, member] of Object.entries(value)) {
      if (SKIPPED.has(key)) continue;
      const isWhole = VERBATIM.has(key) && typeof member === "object" && member !== null;
      visit(channels, prefix + key, isWhole ? canonicalJson(treeOf(member)) : member);
    }
  }
}

export function addEvent(channels: Channels, { parts, index, said }: ReplyRules, event: object): void {
  const answers = parts === null ? [event] : readField(event, parts);
  for (const answer of Array.isArray(answers) ? answers : []) {
    const number = JSON.stringify((index && readField(answer, index)) ?? 0);
    for (const field of said) {
      if (field === "*") visit(channels, `${number}:`, answer);
      else visit(channels, `${number}:${field}`, readField(answer, field));
    }
  }
}

export const digestOf = (channels: Channels): string => shortDigest(canonicalJson(channels));
