// Where the manual runs a program and then checks its files with the command, the two must agree.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../toolchains.js";

function block(page, heading, language) {
  const [, section] = readFileSync(join(repositoryRoot, "docs", page), "utf8").split(`# ${heading}\n`);
  return section.split(`\n\`\`\`${language}\n`)[1].split("```")[0];
}

function run(program, commands) {
  const cwd = mkdtempSync(join(tmpdir(), "seedpath-manual-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(repositoryRoot, join(cwd, "node_modules/seedpath"));
  writeFileSync(join(cwd, "main.mjs"), transformSync(program, { loader: "ts" }).code);
  const script = `node main.mjs\n${commands.replaceAll("npx seedpath", "node node_modules/seedpath/dist/esm/cli/main.js")}`;
  return execFileSync("bash", ["-eo", "pipefail", "-c", script], { cwd, encoding: "utf8", stdio: "pipe" });
}

test("getting started shows what verify prints for its manifest", () => {
  const page = "getting-started.md";
  const printed = run(block(page, "Write a manifest", "ts"), block(page, "Verify it", "sh"));
  expect(printed).toBe(block(page, "Verify it", "text"));
});

test("the LLM guide's plan agrees with its run, and one with turn 0 in a path does not", () => {
  const program = block("llms.md", "Which seed a call gets", "ts");
  const commands = block("llms.md", "Plan the calls of a run", "sh");
  expect(run(program, commands)).toContain("OK: 3 seeds checked in 3 calls");
  const withTurn0 = commands.replace("--path agent ", "--path agent/turn/0 ");
  expect(() => run(program, withTurn0)).toThrow(expect.objectContaining({ status: 1 }));
});
