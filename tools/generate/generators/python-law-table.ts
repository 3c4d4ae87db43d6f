// The Python package installs from its folder alone, so it carries the inputs of the generator laws.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

export default function pythonLawTable(): GeneratedFiles {
  const table = JSON.parse(readFileSync(join(repositoryRoot, "spec/tables/generator-laws.json"), "utf8"));
  const copy = { $comment: "Generated from spec/tables/generator-laws.json by `npm run generate`.", ...table };
  return { "packages/ports/python/src/seedpath/conformance/generator-laws.json": JSON.stringify(copy) };
}
