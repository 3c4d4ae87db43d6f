import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { Operations } from "@seedpath/spec/answer";
import { build, type Plugin } from "esbuild";
import { repositoryRoot } from "../toolchains.js";
import type { Mutant } from "./mutant.js";

const sourceOf = (built: string): string =>
  built.replace(/([\\/])dist([\\/](?!.*[\\/]dist[\\/]).*)\.js$/, "$1src$2.ts");
const builtFrom = (source: string): string =>
  source.replace(/([\\/])src([\\/](?!.*[\\/]src[\\/]).*)\.ts$/, "$1dist$2.js");

function applyPatch(source: string, { name, file, find, replace }: Mutant): string {
  const parts = source.split(find);
  if (parts.length !== 2) throw new Error(`${name}: ${file} must hold its text once, not ${parts.length - 1} times`);
  return parts.join(replace);
}

/** Leads imports between workspaces to their source, so that any file of ours can be patched. */
function patchedSource(mutant: Mutant | undefined): Plugin {
  return {
    name: "patched-source",
    setup(bundler) {
      let patched = false;
      bundler.onResolve({ filter: /^(@seedpath\/|#)/ }, ({ path, importer }) => {
        const built = createRequire(importer).resolve(path);
        return { path: existsSync(sourceOf(built)) ? sourceOf(built) : built };
      });
      bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        let source = readFileSync(path, "utf8");
        if (mutant && path === join(repositoryRoot, mutant.file)) {
          source = applyPatch(source, mutant);
          patched = true;
        }
        // Data files lie beside the built module.
        const url = JSON.stringify(pathToFileURL(builtFrom(path)));
        return { contents: source.replaceAll("import.meta.url", url), loader: "ts" };
      });
      bundler.onEnd(({ errors }) => {
        if (!mutant || patched || errors.length > 0) return undefined;
        return { errors: [{ text: `${mutant.name}: the operations do not import ${mutant.file}` }] };
      });
    },
  };
}

/** The `profiles` of a package's operations, built from its source with the mistake made in memory. */
export async function bundleProfiles(packageName: string, mutant?: Mutant): Promise<Record<string, Operations>> {
  const entry = join(repositoryRoot, "packages", packageName, "src/operations.ts");
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    packages: "external",
    plugins: [patchedSource(mutant)],
    logLevel: "silent",
  });
  const module = { exports: { profiles: {} } };
  const code = `"use strict";${outputFiles[0]?.text}`;
  compileFunction(code, ["module", "require"])(module, createRequire(entry));
  return module.exports.profiles;
}
