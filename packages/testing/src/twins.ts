import { SeedingError } from "@seedpath/core";
import { projectFile, type Titles, titlesKey } from "./identity.js";

/** Counts the tests of one file by name, to find those that cannot be told apart. */
export class TitleCounts {
  readonly #counts = new Map<string, number>();

  add(titles: Titles): void {
    const key = titlesKey(titles);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
  }

  /** Gives `titles` back, unless another test of the file at `path` has them too. */
  unique(path: string, titles: Titles): Titles {
    if ((this.#counts.get(titlesKey(titles)) ?? 0) <= 1) return titles;
    const name = titles.map((title) => JSON.stringify(title)).join(" > ");
    throw new SeedingError(
      "duplicate-test",
      `${projectFile(path)} has more than one test named ${name}, and they would share their seeds. ` +
        "Give each test its own title, or take the seeds from forCase(id).",
    );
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
