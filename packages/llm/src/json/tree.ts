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

/** Takes out all that a pattern reaches, and gives it. An item of a list becomes null, so the others keep their place. */
export function removeAt(tree: Tree, [key, ...rest]: string[]): [key: string, removed: Tree][] {
  const reached = childrenOf(tree).filter(([name]) => key === "*" || key === name);
  if (rest.length > 0) return reached.flatMap(([, child]) => removeAt(child, rest));
  for (const [name] of reached) {
    if (tree instanceof Map) tree.delete(name);
    else (tree as Tree[])[Number(name)] = new Literal("null");
  }
  return reached;
}

/** A copy in which every string value is rewritten. Keys stay. */
export function mapStrings(tree: Tree, rewrite: (text: string) => string): Tree {
  if (typeof tree === "string") return rewrite(tree);
  if (Array.isArray(tree)) return tree.map((item) => mapStrings(item, rewrite));
  return tree instanceof Map ? new Map([...tree].map(([key, child]) => [key, mapStrings(child, rewrite)])) : tree;
}
