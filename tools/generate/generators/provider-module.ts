// The table as a module, so that it loads without a file system and its ids and fields are known to the type checker.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Provider } from "@seedpath/spec/types/providers";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

/** Only this much is in the types, so that correcting a note or a range does not change the public API. */
function sdkFields({ id, sdk_field, requires }: Provider): string {
  const required = Object.keys(requires).map((field) => JSON.stringify(field));
  return `"${id}": [${JSON.stringify(sdk_field)}, ${required.join(" | ") || "null"}];`;
}

export default function providerModule(): GeneratedFiles {
  const { providers }: { providers: Provider[] } = JSON.parse(
    readFileSync(join(repositoryRoot, "spec/providers.json"), "utf8"),
  );
  const lines = [
    "// Generated from providers.json by `npm run generate`.",
    'import type { Provider } from "./types/providers.js";\n',
    "/** By provider id: the SDK's seed field, and the field that the endpoint requires beside it. */",
    `export interface SdkFields {${providers.map(sdkFields).join("\n")}}\n`,
    `export const providerTable: Provider[] = ${JSON.stringify(providers)};`,
  ];
  return { "spec/src/provider-table.ts": lines.join("\n") };
}
