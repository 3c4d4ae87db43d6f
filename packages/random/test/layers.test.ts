import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const source = join(import.meta.dirname, "../src");
const files = readdirSync(source, { recursive: true })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(join(source, path), "utf8") }));

const holding = (pattern) => files.filter(({ text }) => pattern.test(text)).map(({ path }) => path);
const isKernel = (path) => path.startsWith("numpy/kernel");
const samplers = files.filter(({ path }) => path.includes("/samplers/"));

test("only the bit generator and the fills know of a kernel", () => {
  const users = holding(/from "[./\w]*\/kernel[-\w]*\.js"|\.kernel\(\)/).filter((path) => !isKernel(path));
  expect(users.sort()).toEqual(["numpy/fills.ts", "numpy/pcg64.ts"]);
});

test("no kernel knows of a sampler", () => expect(holding(/from "\.\/samplers\//).filter(isKernel)).toEqual([]));

test.each(samplers)("$path cites its rule, and takes any bit generator", ({ text }) => {
  expect(text).toMatch(/^\/\/ Rules? numpy-[a-z-]*\d+/);
  expect(text).not.toContain("pcg64.js");
});
