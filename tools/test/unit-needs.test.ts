// `npm test` needs only Node. A test that needs more belongs in a file named *.integration.test.ts.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { repositoryRoot } from "../toolchains.js";

const NEEDS = {
  "a shell": /["'](sh|bash)["']|shell: true|\bexecSync\(/,
  "a symbolic link": /\bsymlink(Sync)?\(/,
  "a script that only POSIX can start": /node_modules\/\.bin/,
  "a signal that Windows cannot send": /\.kill\(["']SIG(?!KILL)/,
};

function unitTests() {
  const vitest = join(repositoryRoot, "node_modules/vitest/vitest.mjs");
  const args = [vitest, "list", "--project", "unit", "--filesOnly", "--json"];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: repositoryRoot, encoding: "utf8" })).map(
    ({ file }) => file,
  );
}

test("no unit test, and no helper that one imports, needs a shell, a link or a signal", async () => {
  const { metafile } = await build({
    absWorkingDir: repositoryRoot,
    entryPoints: unitTests(),
    outdir: "unused",
    write: false,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    metafile: true,
  });
  const files = Object.keys(metafile.inputs).filter((path) => !/\/(src|dist)\/|unit-needs/.test(path));
  expect(files).toContain("packages/cli/test/run-cli.ts");
  const found = files.flatMap((path) => {
    const text = readFileSync(join(repositoryRoot, path), "utf8");
    return Object.entries(NEEDS).flatMap(([need, pattern]) => (pattern.test(text) ? [`${path} needs ${need}`] : []));
  });
  expect(found).toEqual([]);
});
