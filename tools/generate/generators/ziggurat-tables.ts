// The ziggurats' tables as source in each language, since a Go module or a Rust crate builds from its folder alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

type Ziggurat = { source: string } & Record<"limits" | "widths" | "heights", number[]>;

const NORMAL = "spec/tables/ziggurat.json";
const EXPONENTIAL = "spec/tables/ziggurat-exponential.json";
const VALUES_PER_LINE = 4;

const read = (path: string): Ziggurat => JSON.parse(readFileSync(join(repositoryRoot, path), "utf8"));

/** Lays the values out here, so that generating needs neither gofmt nor rustfmt. */
function inLines(values: (number | string)[], indent: string): string {
  let lines = "";
  for (let start = 0; start < values.length; start += VALUES_PER_LINE) {
    lines += `${indent}${values.slice(start, start + VALUES_PER_LINE).join(", ")},\n`;
  }
  return lines;
}

function inTypeScript(path: string): string {
  const { source, ...tables } = read(path);
  const constants = Object.entries(tables).map(
    ([name, table]) => `export const ${name.toUpperCase()}: readonly number[] = ${JSON.stringify(table)};`,
  );
  const banner = `// Generated from ${path} by \`npm run generate\`.\n// ${source}.`;
  return [banner, ...constants].join("\n\n");
}

function inGo(path: string): string {
  const { source, limits, widths, heights } = read(path);
  const array = (name: string, type: string, values: number[]): string =>
    `var ${name} = [${values.length}]${type}{\n${inLines(values, "\t")}}\n`;
  return [
    `// Code generated from ${path} by \`npm run generate\`. DO NOT EDIT.\n`,
    "package random\n",
    `// The tables are ${source}.\n`,
    array("zigguratLimits", "uint64", limits),
    array("zigguratWidths", "float64", widths),
    array("zigguratHeights", "float64", heights),
  ].join("\n");
}

function inRust(path: string): string {
  const { source, limits, widths, heights } = read(path);
  const float = (value: number): string => value.toExponential().replace("+", "");
  const array = (name: string, type: string, literals: string[]): string =>
    `#[rustfmt::skip]\npub(super) static ${name}: [${type}; ${literals.length}] = [\n${inLines(literals, "    ")}];\n`;
  return [
    `// Generated from ${path} by \`npm run generate\`.\n// ${source}.\n`,
    array("LIMITS", "u64", limits.map(String)),
    array("WIDTHS", "f64", widths.map(float)),
    array("HEIGHTS", "f64", heights.map(float)),
  ].join("\n");
}

export default function zigguratTables(): GeneratedFiles {
  return {
    "packages/random/src/numpy/ziggurat-tables.ts": inTypeScript(NORMAL),
    "packages/random/src/numpy/exponential-tables.ts": inTypeScript(EXPONENTIAL),
    "packages/ports/go/random/ziggurat_tables.go": inGo(NORMAL),
    "packages/ports/rust/src/numpy/ziggurat_tables.rs": inRust(NORMAL),
  };
}
