// The tables as modules, so that they load without a file system and their ids and fields are known to the type checker.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Provider } from "@seedpath/spec/types/providers";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const readTable = (name: string): unknown => JSON.parse(readFileSync(join(repositoryRoot, "spec", name), "utf8"));

/** Only this much is in the types, so that correcting a note or a range does not change the public API. */
function sdkFields({ id, sdk_field, requires }: Provider): string {
  const required = Object.keys(requires).map((field) => JSON.stringify(field));
  return `"${id}": [${JSON.stringify(sdk_field)}, ${required.join(" | ") || "null"}];`;
}

export default function providerModule(): GeneratedFiles {
  const { providers } = readTable("providers.json") as { providers: Provider[] };
  const lines = [
    "// Generated from providers.json by `npm run generate`.",
    'import type { Provider } from "./types/providers.js";\n',
    "/** By provider id: the SDK's seed field, and the field that the endpoint requires beside it. */",
    `export interface SdkFields {${providers.map(sdkFields).join("\n")}}\n`,
    `export const providerTable: Provider[] = ${JSON.stringify(providers)};`,
  ];
  const protocols = [
    "// Generated from protocols.json by `npm run generate`.",
    'import type { ProtocolTable } from "./types/protocols.js";\n',
    `export const protocolTable: ProtocolTable = ${JSON.stringify(readTable("protocols.json"))};`,
  ];
  return { "spec/src/provider-table.ts": lines.join("\n"), "spec/src/protocol-table.ts": protocols.join("\n") };
}
