// The Rust crate builds from its folder alone, so it carries the ziggurat's tables as source.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const entriesPerLine = 4;

/** Lays the table out itself and tells rustfmt to leave it, so that generating needs no Rust toolchain. */
function table(name: string, type: string, literals: string[]): string {
  const lines: string[] = [];
  for (let start = 0; start < literals.length; start += entriesPerLine) {
    lines.push(`    ${literals.slice(start, start + entriesPerLine).join(", ")},\n`);
  }
  return `#[rustfmt::skip]\npub(super) static ${name}: [${type}; ${literals.length}] = [\n${lines.join("")}];\n`;
}

export default function rustZiggurat(): GeneratedFiles {
  const json = readFileSync(join(repositoryRoot, "spec/tables/ziggurat.json"), "utf8");
  const { source, limits, widths, heights } = JSON.parse(json);
  const float = (value: number) => value.toExponential().replace("+", "");
  const parts = [
    `// Generated from spec/tables/ziggurat.json by \`npm run generate\`.\n// ${source}.\n`,
    table("LIMITS", "u64", limits.map(String)),
    table("WIDTHS", "f64", widths.map(float)),
    table("HEIGHTS", "f64", heights.map(float)),
  ];
  return { "packages/ports/rust/src/numpy/ziggurat_tables.rs": parts.join("\n") };
}
