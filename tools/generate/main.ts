// Writes every file that is derived from another. With --check it only reports the ones that have drifted.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { repositoryRoot } from "../toolchains.js";

/** Text by path from the repository root. Each module in `generators/` default-exports a function that gives this. */
export type GeneratedFiles = Record<string, string>;

const biome = createRequire(import.meta.url).resolve("@biomejs/biome/bin/biome");

function formatted(path: string, text: string): string {
  if (!/\.(ts|json)$/.test(path)) return text;
  const command = [biome, "format", `--stdin-file-path=${path}`];
  return execFileSync(process.execPath, command, { cwd: repositoryRoot, input: text, encoding: "utf8" });
}

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

for (const name of readdirSync(join(import.meta.dirname, "generators")).sort()) {
  const files: GeneratedFiles = await (await import(`./generators/${name}`)).default();
  for (const [path, raw] of Object.entries(files)) {
    const target = join(repositoryRoot, path);
    const text = formatted(path, raw);
    if (existsSync(target) && readFileSync(target, "utf8") === text) continue;
    if (check) {
      console.error(`${path} is out of date. Run: npm run generate`);
      process.exitCode = 1;
    } else {
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, text);
      console.error(`wrote ${path}`);
    }
  }
}
