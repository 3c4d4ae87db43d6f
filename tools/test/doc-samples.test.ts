// Every ```ts block of the manual is type-checked against the built umbrella, and run unless it is marked `no-run`.
// A line `expression; // => value` becomes an assertion.
import { execFile, type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { repositoryRoot } from "../toolchains.js";

// Inside the repository, so that `seedpath` resolves to the package itself.
const folder = join(repositoryRoot, ".doc-samples");

const namesIn = (path) => readdirSync(join(repositoryRoot, path)).map((name) => join(path, name));
const readmes = ["packages", "packages/ports", "examples"].flatMap(namesIn).map((path) => join(path, "README.md"));
const pages = [...[".", "docs", "spec", "spec/rules", "examples"].flatMap(namesIn), ...readmes].filter(
  (path) => path.endsWith(".md") && existsSync(join(repositoryRoot, path)),
);

const withAssertions = (code) =>
  `import { deepStrictEqual as shows } from "node:assert"; ${code.replace(/^(\s*)(\S.*); +\/\/ => (.*)$/gm, "$1shows<unknown>($2, $3);")}`;

const samples = pages.flatMap((page) => {
  const text = readFileSync(join(repositoryRoot, page), "utf8");
  return [...text.matchAll(/^```ts( no-run)?\n([\s\S]*?)^```/gm)].map(({ 1: noRun, 2: code, index }) => ({
    name: `${page.replace(/\W/g, "-")}-${text.slice(0, index).split("\n").length}`,
    runs: !noRun,
    code: withAssertions(code),
  }));
});

// An `@example` that shows a value is run too. It leaves out its imports, so all of them share one program that has them.
const examples = namesIn("packages")
  .filter((path) => existsSync(join(repositoryRoot, path, "src")))
  .flatMap((path) =>
    readdirSync(join(repositoryRoot, path, "src"), { recursive: true }).map((name) => join(path, "src", name)),
  )
  .filter((path) => path.endsWith(".ts"))
  .flatMap((path) => [
    ...readFileSync(join(repositoryRoot, path), "utf8").matchAll(/@example\n \* ```ts\n([\s\S]*?) \* ```/g),
  ])
  .map(([, code]) => code.replace(/^ \* ?/gm, ""))
  .filter((code) => code.includes("// => "));
const imports = await Promise.all(
  ["", "/llm", "/random", "/rl", "/select", "/testing"].map(
    async (entry) => `import { ${Object.keys(await import(`seedpath${entry}`))} } from "seedpath${entry}";`,
  ),
);
samples.push({
  name: "doc-comments",
  runs: true,
  code: withAssertions([...imports, ...examples.map((code) => `{\n${code}}`)].join("\n")),
});

let compiler: SpawnSyncReturns<string>;

beforeAll(() => {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  for (const { name, code } of samples) writeFileSync(join(folder, `${name}.ts`), code);
  const compilerOptions = { target: "es2023", module: "nodenext", strict: true, skipLibCheck: true, types: ["node"] };
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions: { ...compilerOptions, rootDir: "." } }),
  );
  compiler = spawnSync(process.execPath, [join(repositoryRoot, "node_modules/typescript/bin/tsc"), "-p", folder], {
    encoding: "utf8",
  });
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

test("the samples type-check", () => {
  expect(Math.min(samples.length, examples.length)).toBeGreaterThan(10);
  expect([compiler.stdout, compiler.status]).toEqual(["", 0]);
});

test.concurrent.for(samples.filter(({ runs }) => runs).map(({ name }) => name))("%s runs", async (name, { expect }) => {
  const cwd = join(folder, name);
  mkdirSync(cwd);
  await expect(promisify(execFile)(process.execPath, [join(folder, `${name}.js`)], { cwd })).resolves.toBeDefined();
});
