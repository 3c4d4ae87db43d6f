import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

export default function zigguratTables(): GeneratedFiles {
  const { source, ...tables } = JSON.parse(readFileSync(join(repositoryRoot, "spec/tables/ziggurat.json"), "utf8"));
  const constants = Object.entries(tables).map(
    ([name, table]) => `export const ${name.toUpperCase()}: readonly number[] = ${JSON.stringify(table)};`,
  );
  const banner = `// Generated from spec/tables/ziggurat.json by \`npm run generate\`.\n// ${source}.`;
  return { "packages/random/src/numpy/ziggurat-tables.ts": [banner, ...constants].join("\n\n") };
}
