import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const cliPath = join(import.meta.dirname, "../dist/main.js");

/** Runs the built command. It does not block, so a test can serve it from the same process. */
export async function runCli(args: string[], { input = "" as string | Buffer, env = {}, cwd = process.cwd() } = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...process.env, ...env } });
  const closed = new Promise((resolve) => child.on("close", resolve));
  // The command may refuse its arguments without reading its input.
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, status] = await Promise.all([text(child.stdout), text(child.stderr), closed]);
  return { status, stdout, stderr };
}

/** Runs the command as `| true` would, with nobody reading its output or its errors, and gives its exit status. */
export async function runWithClosedPipes(args: string[]) {
  const child = spawn(process.execPath, [cliPath, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, "exit"))[0];
}

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function scratchFile(name: string, content: string | Buffer) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}
