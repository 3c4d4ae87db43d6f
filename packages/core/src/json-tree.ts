// The only writer of canonical JSON, by rule recordings-2. It works on trees, which preserve details that JavaScript's
// own values would lose.

/**
 * A value that is stored as its canonical JSON text: a number, a boolean, null or a long string. Most of a request is
 * long strings that are only hashed, and decoding and re-encoding them would take longer than everything else.
 */
export class Literal {
  constructor(readonly source: string) {}
}

export type Tree = string | Literal | Tree[] | Map<string, Tree>;

/** Calling JSON.stringify costs more than seeing that a word needs no escape. */
const quote = (text: string): string => (/^[\w./:-]*$/.test(text) ? `"${text}"` : JSON.stringify(text));

function print(tree: Tree, keysOf: (members: Map<string, Tree>) => string[]): string {
  if (typeof tree === "string") return quote(tree);
  if (tree instanceof Literal) return tree.source;
  let inside = "";
  if (Array.isArray(tree)) {
    for (const item of tree) inside += (inside && ",") + print(item, keysOf);
    return `[${inside}]`;
  }
  for (const key of keysOf(tree)) inside += `${inside && ","}${quote(key)}:${print(tree.get(key) as Tree, keysOf)}`;
  return `{${inside}}`;
}

export const printTree = (tree: Tree): string => print(tree, (members) => [...members.keys()]);

/** One spelling for equal values: sorted keys, no spaces, and every digit of an integer. */
export const canonicalTree = (tree: Tree): string => print(tree, (members) => [...members.keys()].sort());
