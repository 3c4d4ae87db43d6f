import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const valuesPerLine = 4;

/** Writes an array as gofmt would leave it, so that generating needs no Go. */
function goArray(name: string, type: string, values: number[]): string {
  const lines: string[] = [];
  for (let start = 0; start < values.length; start += valuesPerLine) {
    lines.push(`\t${values.slice(start, start + valuesPerLine).join(", ")},\n`);
  }
  return `var ${name} = [${values.length}]${type}{\n${lines.join("")}}\n`;
}

export default function goZiggurat(): GeneratedFiles {
  const table = readFileSync(join(repositoryRoot, "spec/tables/ziggurat.json"), "utf8");
  const { source, limits, widths, heights } = JSON.parse(table);
  const parts = [
    "// Code generated from spec/tables/ziggurat.json by `npm run generate`. DO NOT EDIT.\n",
    "package random\n",
    `// The tables are ${source}.\n`,
    goArray("zigguratLimits", "uint64", limits),
    goArray("zigguratWidths", "float64", widths),
    goArray("zigguratHeights", "float64", heights),
  ];
  return { "packages/ports/go/random/ziggurat_tables.go": parts.join("\n") };
}
