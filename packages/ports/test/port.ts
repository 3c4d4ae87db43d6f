import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { listProfiles } from "@seedpath/spec";
import type { ConformanceReport } from "@seedpath/spec/types/conformance-report";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { repositoryRoot } from "../../../tools/toolchains.js";

/** Commands are bash, and run in the port's folder unless they say otherwise. */
export interface Port {
  /** As in the root README's table. In lower case it is also the port's folder and the language of its code blocks. */
  language: string;
  /** Throws, with the way to get it, when a toolchain is missing. */
  requireToolchain: () => unknown;
  /** The port's own tests and linters, by title. */
  checks: Record<string, string>;
  /** Builds the conformance program, so that compiling does not count against the handshake's time limit. */
  build: string;
  conformanceProgram: string;
  /**
   * A user's project, in an empty folder: `create` runs, then the README's first `sh` block, and then `run`, with the
   * README's example saved as `file`. It must print the README's `text` block.
   */
  project: { create: string; file: string; run: string };
}

const FUZZ_COUNT = 10_000;

export async function bash(script: string, cwd: string, variables: Record<string, string> = {}): Promise<string> {
  const options = { cwd, env: { ...process.env, ...variables }, maxBuffer: 64 << 20 };
  const { stdout } = await promisify(execFile)("bash", ["-euc", script], options).catch((error) => {
    // Test runners and linters explain themselves on standard output, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout.slice(-8000)}`);
  });
  return stdout;
}

export function profilesInReadme(language: string): string[] {
  const section = readFileSync(join(repositoryRoot, "README.md"), "utf8").split(/^## Languages$/m)[1] ?? "";
  const rows = section.split("\n").map((line) => line.split("|").map((cell) => cell.trim()));
  const claim = rows.find((cells) => cells[1] === language)?.[2];
  if (!claim) throw new Error(`README.md has no row for ${language} in a table under "## Languages"`);
  return (claim === "all" ? listProfiles() : claim.split(", ")).toSorted();
}

export const folderOf = (language: string): string => join(repositoryRoot, "packages/ports", language.toLowerCase());

/** Builds a port and demands that it passes exactly the profiles of its row in the README. */
export async function checkConformance(
  port: Pick<Port, "language" | "build" | "conformanceProgram">,
  fuzzCount: number,
): Promise<void> {
  const folder = folderOf(port.language);
  const promised = profilesInReadme(port.language);
  await bash(port.build, folder);
  const command = `node "$CLI" conform --require ${promised} --fuzz ${fuzzCount} --seed 1 --json -- ${port.conformanceProgram}`;
  // The report says more about a failed run than its status, 1.
  const output = await bash(`${command} || [ $? = 1 ]`, folder, {
    CLI: join(repositoryRoot, "packages/cli/dist/main.js"),
  });
  const { verdict, profiles, problems, failures }: ConformanceReport = JSON.parse(output);
  const wrong = failures.map(({ id, input, actual }) => `${id}: ${JSON.stringify({ input, actual }).slice(0, 500)}`);
  expect({ verdict, problems, wrong }).toEqual({ verdict: "conformant", problems: [], wrong: [] });
  const passed = profiles.filter(
    ({ cases, fuzzed }) => Object.values(cases).includes("passed") && fuzzed === fuzzCount,
  );
  expect(passed.map(({ profile }) => profile).sort()).toEqual(promised);
}

function codeBlock(folder: string, language: string): string {
  const readme = join(folder, "README.md");
  const code = readFileSync(readme, "utf8").split(`\n\`\`\`${language}\n`)[1]?.split("```")[0];
  if (!code) throw new Error(`${readme} has no ${language} block`);
  return code;
}

async function checkReadmeExample({ project }: Port, folder: string): Promise<void> {
  const outside = mkdtempSync(join(tmpdir(), "seedpath port "));
  onTestFinished(() => rmSync(outside, { recursive: true }));
  // A copy of the port alone shows that installing it needs nothing else of the checkout.
  const [checkout, user] = [join(outside, "checkout"), join(outside, "user")];
  const filter = (path: string) => basename(path) !== "target";
  cpSync(folder, join(checkout, "packages/ports", basename(folder)), { recursive: true, filter });
  mkdirSync(user);
  const install = `{\n${project.create}\n${codeBlock(folder, "sh")}} >&2`;
  const script = `${install}\nprintf %s "$EXAMPLE" > ${project.file}\n${project.run}`;
  const output = await bash(script, user, { SEEDPATH: checkout, EXAMPLE: codeBlock(folder, basename(folder)) });
  expect(output).toBe(codeBlock(folder, "text"));
}

/** Defines the tests that every port must pass. */
export function testPort(port: Port): void {
  const folder = folderOf(port.language);
  beforeAll(() => void port.requireToolchain());
  for (const [title, command] of Object.entries(port.checks)) test(title, () => bash(command, folder));
  test("passes exactly the profiles of its row in the README", () => checkConformance(port, FUZZ_COUNT));
  test("installs outside the checkout and runs its README's example", () => checkReadmeExample(port, folder));
}
