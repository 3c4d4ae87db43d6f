import { readFileSync } from "node:fs";
import { join } from "node:path";
import loadWabt from "wabt";
import { repositoryRoot } from "../../toolchains.js";
import type { GeneratedFiles } from "../main.js";

const FOLDER = "packages/random/src/numpy";

/** Replaces each `;; use NAME` by the body of the comment `(; define NAME ... ;)`. */
function expandMacros(source: string, text = source): string {
  const macros = new Map([...source.matchAll(/^\(; define (\w+)\n(.*?)^;\)/gms)].map(([, name, body]) => [name, body]));
  return text.replace(/^ *;; use (\w+)$/gm, (_, name: string) => {
    const body = macros.get(name);
    if (body === undefined) throw new Error(`kernel.wat uses ${name}, which it does not define`);
    return expandMacros(source, body);
  });
}

export default async function pcg64Kernel(): Promise<GeneratedFiles> {
  const source = readFileSync(join(repositoryRoot, FOLDER, "kernel.wat"), "utf8");
  const module = (await loadWabt()).parseWat("kernel.wat", expandMacros(source));
  module.validate();
  const base64 = Buffer.from(module.toBinary({}).buffer).toString("base64");
  const banner = "// Generated from kernel.wat by `npm run generate`.";
  return { [`${FOLDER}/kernel-binary.ts`]: `${banner}\n\nexport const KERNEL_BASE64: string = "${base64}";` };
}
