// A JSON tree that preserves what JSON.parse loses: every digit of an integer, and the order of keys such as "2" and
// "1".
import { Literal, type Tree } from "@seedpath/core/internal";
import { endOfString, skipSpace } from "./splice.js";

export { canonicalTree as canonicalJson, printTree } from "@seedpath/core/internal";
export { Literal, type Tree };

/** A string whose JSON text has at most this many characters is always decoded at once. */
const SHORT_TEXT = 64;

/** `undefined` for a value that is not text. */
export function textOf(tree: Tree | undefined): string | undefined {
  if (tree instanceof Literal) return tree.source[0] === '"' ? JSON.parse(tree.source) : undefined;
  return typeof tree === "string" ? tree : undefined;
}

function readString(source: string): string {
  return source.includes("\\") ? JSON.parse(source) : source.slice(1, -1);
}

const LITERAL = /[^,\]}\s]+/y;

/** The text must be one that JSON.parse accepts. Of repeated keys the last value counts, in the place of the first. */
export function parseTree(text: string): Tree {
  // These are the only ways in which a string's JSON text can differ from its canonical form.
  const isCanonical = !text.includes("\\u") && !text.includes("\\/") && text.isWellFormed();
  let at = 0;
  function readQuoted(): string {
    const start = skipSpace(text, at);
    at = endOfString(text, start);
    return text.slice(start, at);
  }
  function readItems(readItem: () => void): void {
    at = skipSpace(text, at + 1);
    while (text[at] !== "]" && text[at] !== "}") {
      readItem();
      at = skipSpace(text, at);
      if (text[at] === ",") at++;
    }
    at++;
  }
  function read(): Tree {
    const start = skipSpace(text, at);
    at = start;
    if (text[start] === '"') {
      const source = readQuoted();
      return isCanonical && source.length > SHORT_TEXT ? new Literal(source) : readString(source);
    }
    if (text[start] === "[") {
      const items: Tree[] = [];
      readItems(() => items.push(read()));
      return items;
    }
    if (text[start] === "{") {
      const members = new Map<string, Tree>();
      readItems(() => {
        const key = readString(readQuoted());
        at = text.indexOf(":", at) + 1;
        members.set(key, read());
      });
      return members;
    }
    LITERAL.lastIndex = start;
    const source = LITERAL.exec(text)?.[0] as string;
    at += source.length;
    return new Literal(/^-?\d+$/.test(source) ? source : JSON.stringify(JSON.parse(source)));
  }
  return read();
}

export const treeOf = (value: unknown): Tree => parseTree(JSON.stringify(value));

/** The members of an object, or the items of a list by their index. */
export function childrenOf(tree: Tree): [key: string, child: Tree][] {
  if (tree instanceof Map) return [...tree];
  return Array.isArray(tree) ? tree.map((item, index) => [String(index), item]) : [];
}

/** Calls `visit` for all that a pattern reaches, with the object or list that holds it. */
export function visitAt(
  tree: Tree,
  keys: readonly string[],
  visit: (parent: Tree, key: string, child: Tree) => void,
  depth = 0,
): void {
  const key = keys[depth] as string;
  // Most patterns reach nothing in most bodies, so that case must be quick.
  if (tree instanceof Map ? key !== "*" && !tree.has(key) : !Array.isArray(tree)) return;
  (tree as Tree[] | Map<string, Tree>).forEach((child: Tree, name: string | number) => {
    if (key !== "*" && key !== String(name)) return;
    if (depth + 1 < keys.length) visitAt(child, keys, visit, depth + 1);
    else visit(tree, String(name), child);
  });
}

/**
 * Removes and returns everything that a pattern matches. An item of a list becomes null, so that the other items keep
 * their indices.
 */
export function removeAt(tree: Tree, keys: readonly string[]): [key: string, removed: Tree][] {
  const removed: [string, Tree][] = [];
  visitAt(tree, keys, (parent, key, child) => {
    removed.push([key, child]);
    if (parent instanceof Map) parent.delete(key);
    else (parent as Tree[])[Number(key)] = new Literal("null");
  });
  return removed;
}

/** A copy in which every string value is rewritten. Keys stay. */
export function mapStrings(tree: Tree, rewrite: (text: string) => string): Tree {
  const text = textOf(tree);
  if (text !== undefined) return rewrite(text);
  if (Array.isArray(tree)) return tree.map((item) => mapStrings(item, rewrite));
  return tree instanceof Map ? new Map([...tree].map(([key, child]) => [key, mapStrings(child, rewrite)])) : tree;
}
