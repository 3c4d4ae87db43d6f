// The table as a module, so that it loads without a file system and its ids and fields are known to the type checker.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

export default function providerModule(): GeneratedFiles {
  const { providers } = JSON.parse(readFileSync(join(repositoryRoot, "spec/providers.json"), "utf8"));
  const lines = [
    "// Generated from providers.json by `npm run generate`.",
    'import type { Provider } from "./types/providers.js";\n',
    `export const providerTable = ${JSON.stringify(providers)} as const satisfies Provider[];`,
  ];
  return { "spec/src/provider-table.ts": lines.join("\n") };
}
