import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "@seedpath/audit/internal";
import type { OptionalSeed, SeedGenerator } from "@seedpath/core";

export type GeneratorFactory = (globalSeed: OptionalSeed) => SeedGenerator;

/** Loads `--generator MODULE`. Its default export is a function of the global seed, or a class taking `{ globalSeed }`. */
export async function loadGeneratorFactory(path: string): Promise<GeneratorFactory> {
  const { default: loaded } = await import(pathToFileURL(resolve(path)).href).catch((error: unknown) => {
    throw new InputError(`Cannot load ${path}: ${error instanceof Error ? error.message : error}`);
  });
  // When a compiler turns `export default` into CommonJS, the export is nested one level deeper.
  const exported = loaded?.default ?? loaded;
  if (typeof exported !== "function") {
    throw new InputError(
      `${path} must default-export a function such as (globalSeed) => new MyGenerator({ globalSeed }).`,
    );
  }
  return exported.prototype?.deriveSeed ? (globalSeed) => new exported({ globalSeed }) : exported;
}
