// Reads who said what in a request's conversation, by its protocol's record. Rules calls-4 to calls-8 define this.
import type { WireProtocol } from "@seedpath/spec/types/protocols";
import { keysOf } from "../json/fields.js";
import { canonicalJson, Literal, type Tree, textOf, visitAt } from "../json/tree.js";

const CONTENT_MEMBERS = ["text", "content", "parts", "message", "images"];

const isPresent = (tree: Tree | undefined): tree is Tree =>
  tree !== undefined && !(tree instanceof Literal && tree.source === "null");

const isNumber = (tree: Tree): boolean => tree instanceof Literal && /^-?\d/.test(tree.source);

/** A list that holds numbers is one prompt, given as tokens. */
const isListOfItems = (tree: Tree): tree is Tree[] => Array.isArray(tree) && !tree.some(isNumber);

function membersOf(object: Tree, names: readonly string[]): Tree[] {
  return object instanceof Map ? names.map((name) => object.get(name)).filter(isPresent) : [];
}

function labelsOf(object: Map<string, Tree>): string[] {
  const label = textOf(object.get("role")) ?? textOf(object.get("type"));
  return label === undefined ? [...object.keys()].filter((name) => isPresent(object.get(name))) : [label];
}

function hasLabel(tree: Tree, wanted: string[]): boolean {
  if (!(tree instanceof Map)) return false;
  return labelsOf(tree).some((spelled) => {
    const label = /[A-Z]/.test(spelled) ? spelled.replace(/[A-Z]/g, (letter) => letter.toLowerCase()) : spelled;
    return wanted.some((entry) => (entry.startsWith("*") ? label.endsWith(entry.slice(1)) : label === entry));
  });
}

function isModels({ dialogue }: WireProtocol, item: Tree): boolean {
  return hasLabel(item, dialogue.model_labels) && !hasLabel(item, dialogue.tool_labels);
}

function itemsOf({ conversation }: WireProtocol, body: Tree): Tree[] {
  return ([] as Tree[]).concat(
    ...membersOf(body, conversation).map((value) => (isListOfItems(value) ? value : [value])),
  );
}

/** How many replies of the model the conversation holds. */
export function countTurns(protocol: WireProtocol, body: Tree): number {
  const fromModel = itemsOf(protocol, body).map((item) => isModels(protocol, item));
  const continuesReply = (index: number): boolean =>
    protocol.dialogue.reply_spans_items && fromModel[index - 1] === true;
  return fromModel.filter((isReply, index) => isReply && !continuesReply(index)).length;
}

/** The system and user content, in order, without tool results. `mask` takes out of a value what is ignored. */
export function contentTexts(protocol: WireProtocol, body: Tree, mask: (tree: Tree) => Tree): string[] {
  function textsOf(value: Tree): string[] {
    if (!isPresent(value) || hasLabel(value, protocol.dialogue.tool_labels)) return [];
    const text = textOf(value);
    if (text !== undefined) return [(mask(text) as string).toWellFormed()];
    if (isListOfItems(value)) return value.flatMap(textsOf);
    const members = membersOf(value, CONTENT_MEMBERS);
    return members.length > 0 ? members.flatMap(textsOf) : [canonicalJson(mask(value))];
  }
  const asked = itemsOf(protocol, body).filter((item) => !isModels(protocol, item));
  return [...membersOf(body, protocol.dialogue.instructions), ...asked].flatMap(textsOf);
}

/**
 * Replaces the ids of tool calls with numbers, in place. A server makes up new ids in every run, so they cannot be part
 * of a request's identity. The numbers still show which result belongs to which call.
 */
export function numberIds({ dialogue }: WireProtocol, body: Tree): void {
  const numbers = new Map<string, string>();
  for (const field of dialogue.ids) {
    visitAt(body, keysOf(field), (parent, key, value) => {
      const id = textOf(value);
      if (id === undefined || !(parent instanceof Map)) return;
      const isReference = parent.size === (parent.has("type") ? 2 : 1);
      if (isReference) return;
      if (!numbers.has(id)) numbers.set(id, `#${numbers.size}`);
      parent.set(key, numbers.get(id) as string);
    });
  }
}
