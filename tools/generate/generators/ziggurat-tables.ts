import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

function tableModule(path: string): string {
  const { source, ...tables } = JSON.parse(readFileSync(join(repositoryRoot, path), "utf8"));
  const constants = Object.entries(tables).map(
    ([name, table]) => `export const ${name.toUpperCase()}: readonly number[] = ${JSON.stringify(table)};`,
  );
  const banner = `// Generated from ${path} by \`npm run generate\`.\n// ${source}.`;
  return [banner, ...constants].join("\n\n");
}

export default function zigguratTables(): GeneratedFiles {
  return {
    "packages/random/src/numpy/ziggurat-tables.ts": tableModule("spec/tables/ziggurat.json"),
    "packages/random/src/numpy/exponential-tables.ts": tableModule("spec/tables/ziggurat-exponential.json"),
  };
}
