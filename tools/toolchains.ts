import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const repositoryRoot: string = resolve(import.meta.dirname, "..");

/** Where `.ci/install` puts things: outside the checkout, so that every clone shares one copy. */
export const toolsFolder: string =
  process.env.SEEDPATH_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "seedpath");

const programs = {
  python: "python/bin/python",
  node24: "node24/bin/node",
  bun: "bun/bin/bun",
  deno: "deno/bin/deno",
  powershell: "powershell/bin/pwsh",
  llama: "llama/bin/llama-server",
  ollama: "ollama/bin/ollama",
};

/** The path of a program that `.ci/install` provides. A missing one is an error, so that no test is skipped. */
export function toolchain(name: keyof typeof programs): string {
  const path = join(toolsFolder, programs[name]);
  if (!existsSync(path)) throw new Error(`${path} is missing. Install it with: bash .ci/install ${name}`);
  return path;
}

/** A file in one of the environments that `tools/environments` lists, such as `bin/python`. */
export function inEnvironment(name: string, file: string): string {
  const path = join(toolsFolder, name, file);
  if (!existsSync(path)) throw new Error(`${path} is missing. Install it with: bash .ci/install ${name}`);
  return path;
}
