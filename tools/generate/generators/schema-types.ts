import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compileFromFile } from "json-schema-to-typescript";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

export default async function schemaTypes(): Promise<GeneratedFiles> {
  const folder = join(repositoryRoot, "spec/schemas");
  const files: GeneratedFiles = {};
  for (const name of readdirSync(folder)) {
    files[`spec/src/types/${name.replace(".schema.json", ".ts")}`] = await compileFromFile(join(folder, name), {
      cwd: folder,
      bannerComment: `// Generated from schemas/${name} by \`npm run generate\`.`,
      additionalProperties: false,
      ignoreMinAndMaxItems: true,
    });
  }
  return files;
}
