// JSON with all that JSON.parse forgets: every digit of an integer, and the order of keys such as "2" and "1".
import { endOfString, skipSpace } from "./splice.js";

/** A number, a boolean or null, in its canonical spelling. */
export class Literal {
  constructor(readonly source: string) {}
}

export type Tree = string | Literal | Tree[] | Map<string, Tree>;

const LITERAL = /[^,\]}\s]+/y;

/** The text must be one that JSON.parse accepts. Of repeated keys the last value counts, in the place of the first. */
export function parseTree(text: string): Tree {
  let at = 0;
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
      at = endOfString(text, start);
      return JSON.parse(text.slice(start, at));
    }
    if (text[start] === "[") {
      const items: Tree[] = [];
      readItems(() => items.push(read()));
      return items;
    }
    if (text[start] === "{") {
      const members = new Map<string, Tree>();
      readItems(() => {
        const key = read() as string;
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

function print(tree: Tree, keysOf: (members: Map<string, Tree>) => string[]): string {
  if (typeof tree === "string") return JSON.stringify(tree);
  if (tree instanceof Literal) return tree.source;
  if (Array.isArray(tree)) return `[${tree.map((item) => print(item, keysOf))}]`;
  return `{${keysOf(tree).map((key) => `${JSON.stringify(key)}:${print(tree.get(key) as Tree, keysOf)}`)}}`;
}

export const printTree = (tree: Tree): string => print(tree, (members) => [...members.keys()]);

/** One spelling for equal values: sorted keys, no spaces, and every digit of an integer. */
export const canonicalJson = (tree: Tree): string => print(tree, (members) => [...members.keys()].sort());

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
  if (tree instanceof Map && key !== "*" && !tree.has(key)) return;
  if (typeof tree === "string") return;
  for (const [name, child] of childrenOf(tree)) {
    if (key !== "*" && key !== name) continue;
    if (depth + 1 < keys.length) visitAt(child, keys, visit, depth + 1);
    else visit(tree, name, child);
  }
}

/** Takes out all that a pattern reaches, and gives it. An item of a list becomes null, so the others keep their place. */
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
  if (typeof tree === "string") return rewrite(tree);
  if (Array.isArray(tree)) return tree.map((item) => mapStrings(item, rewrite));
  return tree instanceof Map ? new Map([...tree].map(([key, child]) => [key, mapStrings(child, rewrite)])) : tree;
}
