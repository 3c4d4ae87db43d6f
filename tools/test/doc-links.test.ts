// Every relative link in the repository's Markdown must lead to a file, and its anchor to a heading of that file.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { parsePage as parse, targetOf } from "../markdown-links.js";
import { repositoryRoot } from "../toolchains.js";

const NOT_OURS = /^(\.(?!changeset$).*|node_modules|dist|target|test-results)$/;

function pagesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return NOT_OURS.test(entry.name) ? [] : pagesIn(path);
    return path.endsWith(".md") ? [path] : [];
  });
}

function brokenLinks(pages) {
  return [...pages].flatMap(([path, { links }]) =>
    links
      .filter((link) => {
        const [target, anchor] = targetOf(path, link);
        const page = pages.get(target);
        return page ? anchor !== undefined && !page.anchors.includes(anchor) : !existsSync(target);
      })
      .map((link) => `${relative(repositoryRoot, path)}: ${link}`),
  );
}

test("every link leads to a file and a heading", () => {
  const pages = new Map(pagesIn(repositoryRoot).map((path) => [path, parse(readFileSync(path, "utf8"))]));
  expect(pages.has(join(repositoryRoot, "spec/rules/calls.md"))).toBe(true);
  expect(brokenLinks(pages)).toEqual([]);
});

test("a missing file or heading is noticed, in a table too", () => {
  const markdown = [
    "# The `run` command's [flags](b.md)",
    "[here](#the-run-commands-flags) [gone](#flags) [file](no-such-file.md) `[code](skipped.md)`",
    "| To |\n| --- |\n| [second](b.md#limits-1) [third](b.md#limits-2) |",
  ].join("\n\n");
  const pages = new Map([
    [join(repositoryRoot, "a.md"), parse(markdown)],
    [join(repositoryRoot, "b.md"), parse("# Limits\n\n## Limits")],
  ]);
  expect(brokenLinks(pages)).toEqual(["a.md: #flags", "a.md: no-such-file.md", "a.md: b.md#limits-2"]);
});
