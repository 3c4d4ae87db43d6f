import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import GithubSlugger from "github-slugger";
import { marked, type Token } from "marked";

export interface Page {
  links: string[];
  anchors: string[];
}

// `raw` is the text as it was written, where `text` has HTML's escapes. A code span's backticks vanish in the slug.
const textOf = (token: Token): string =>
  "tokens" in token && token.tokens ? token.tokens.map(textOf).join("") : token.raw;

/** The relative links of a Markdown page, and the anchors of its headings. */
export function parsePage(markdown: string): Page {
  const slugger = new GithubSlugger();
  const page: Page = { links: [], anchors: [] };
  marked.walkTokens(marked.lexer(markdown), (token) => {
    if (token.type === "heading") page.anchors.push(slugger.slug(textOf(token)));
    if ((token.type === "link" || token.type === "image") && !/^[a-z]+:/.test(token.href)) page.links.push(token.href);
  });
  return page;
}

export function targetOf(page: string, link: string): [file: string, anchor: string | undefined] {
  const [file, anchor] = link.split("#").map(decodeURIComponent);
  return [file ? join(dirname(page), file) : page, anchor];
}

/** Every file and folder that a reader can reach from a page by following links, and that page. */
export function reachableFrom(page: string): string[] {
  const reached = new Set([page]);
  for (const file of reached) {
    if (!file.endsWith(".md")) continue;
    for (const link of parsePage(readFileSync(file, "utf8")).links) reached.add(targetOf(file, link)[0]);
  }
  return [...reached];
}
