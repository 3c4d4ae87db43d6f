// The table of promptfoo's providers as a module. The compiler checks the data against the interface below.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const HEAD = `// Generated from promptfoo.json by \`npm run generate\`.
import type { SdkFields } from "./provider-table.js";

/** A provider of promptfoo that is known to send a seed. Fields are keys of its config, joined by dots. */
export interface PromptfooRow {
  /** How the provider's id starts. */
  prefix: string;
  /** The class that promptfoo must load for the id, since one prefix leads to several APIs. */
  class: string;
  /** The row of the provider table that it calls. */
  endpoint: keyof SdkFields;
  /** Set when the provider is also the client for other servers. The endpoint then holds for this host only. */
  host?: string;
  /** \`prompt\`: it lays each call's prompt config over its own. \`provider\`: it takes a seed only from its own. */
  reads: "prompt" | "provider";
  /** Where it takes the seed from. */
  field: string;
  /** Fields that would replace the seed in the request. */
  overridden_by: string[];
  /** Set when promptfoo sends temperature 0 unless the config or this environment variable has another. */
  temperature_variable?: string;
}
`;

export default function promptfooModule(): GeneratedFiles {
  const { providers } = JSON.parse(readFileSync(join(repositoryRoot, "spec/promptfoo.json"), "utf8"));
  const table = `export const promptfooTable: PromptfooRow[] = ${JSON.stringify(providers)};`;
  return { "spec/src/promptfoo-table.ts": `${HEAD}\n${table}` };
}
