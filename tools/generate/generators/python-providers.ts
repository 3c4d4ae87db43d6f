// The Python package installs from its folder alone, so it carries the columns of the provider table that it acts on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ProviderTable } from "@seedpath/spec/types/providers";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const columns = ["id", "wire_field", "wire_alias", "sdk_field", "min", "max", "reserved", "requires"] as const;

export default function pythonProviders(): GeneratedFiles {
  const table: ProviderTable = JSON.parse(readFileSync(join(repositoryRoot, "spec/providers.json"), "utf8"));
  const providers = table.providers.map((row) => Object.fromEntries(columns.map((column) => [column, row[column]])));
  const copy = { $comment: "Generated from spec/providers.json by `npm run generate`.", providers };
  return { "packages/ports/python/src/seedpath/llm/providers.json": JSON.stringify(copy) };
}
