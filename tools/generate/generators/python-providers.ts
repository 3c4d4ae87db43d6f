// The Python package installs from its folder alone, so it carries the parts of the spec's tables that it acts on.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ProviderTable } from "@seedpath/spec/types/providers";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const columns = [
  "id",
  "protocol",
  "paths",
  "wire_field",
  "wire_alias",
  "sdk",
  "sdk_field",
  "min",
  "max",
  "reserved",
  "requires",
  "fingerprint_field",
  "also_serves",
  "serves_any_vendor",
  "no_seed_beside",
] as const;
const protocolMembers = ["id", "paths", "conversation", "dialogue", "credentials", "framings", "reply"];

const read = (name: string) => JSON.parse(readFileSync(join(repositoryRoot, "spec", name), "utf8"));
const only = (row: object, keys: readonly string[]) =>
  Object.fromEntries(keys.map((key) => [key, Reflect.get(row, key)]));

function copy(name: string, content: object): GeneratedFiles {
  const $comment = `Generated from spec/${name} by \`npm run generate\`.`;
  return { [`packages/ports/python/src/seedpath/llm/${name}`]: JSON.stringify({ $comment, ...content }) };
}

export default function pythonProviders(): GeneratedFiles {
  const { providers }: ProviderTable = read("providers.json");
  const { generation_signs, reply_members, protocols } = read("protocols.json");
  return {
    ...copy("providers.json", { providers: providers.map((row) => only(row, columns)) }),
    ...copy("protocols.json", {
      generation_signs,
      reply_members,
      protocols: protocols.map((record: object) => only(record, protocolMembers)),
    }),
  };
}
