import { type Titles, titlesKey } from "./identity.js";

/** Counts the tests of one file by name, to find those that cannot be told apart. */
export class TitleCounts {
  readonly #counts = new Map<string, number>();

  add(titles: Titles): void {
    const key = titlesKey(titles);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  isShared(titles: Titles): boolean {
    return (this.#counts.get(titlesKey(titles)) ?? 0) > 1;
  }
}

interface Named {
  name: string;
}

const countsByFile = new WeakMap<object, TitleCounts>();

/** Counts a runner's tree of one file, skipped tests too. `childrenOf` gives `undefined` for a test. */
export function countTitles<T extends Named>(file: T, childrenOf: (node: T) => T[] | undefined): TitleCounts {
  const known = countsByFile.get(file);
  if (known) return known;
  const counts = new TitleCounts();
  const visit = (node: T, titles: Titles): void => {
    const children = childrenOf(node);
    if (!children) counts.add(titles);
    for (const child of children ?? []) visit(child, [...titles, child.name]);
  };
  visit(file, []);
  countsByFile.set(file, counts);
  return counts;
}
