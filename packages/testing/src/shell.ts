// Turns the words of a command into the line that a failure prints.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join as joinPath, sep } from "node:path";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { join, quote } from "shlex";
import { powerShellLine } from "./powershell.js";
import { pathArgument } from "./replay.js";
import type { Environment } from "./run.js";
import { optionalVariable } from "./variables.js";

export type Shell = "posix" | "powershell";

/** The variables that choose the shell. Git Bash and MSYS2 set MSYSTEM. */
export const shellVariables = (): Environment => ({
  SEEDPATH_SHELL: optionalVariable("SEEDPATH_SHELL"),
  MSYSTEM: optionalVariable("MSYSTEM"),
});

/** The shell that replay commands are written for. */
export function chooseShell({ SEEDPATH_SHELL: chosen, MSYSTEM }: Environment = shellVariables()): Shell {
  if (chosen === "posix" || chosen === "powershell") return chosen;
  if (!chosen) return process.platform === "win32" && !MSYSTEM ? "powershell" : "posix";
  const fix = "Write posix or powershell, or unset it.";
  throw new SeedingError("invalid-options", `SEEDPATH_SHELL: ${describe(chosen)} is not a shell. ${fix}`);
}

/** The script that `npx name` would run. Not through `require.resolve`, since a package's `exports` may hide it. */
function scriptOf(name: string): string | undefined {
  const packageName = name === "playwright" ? "@playwright/test" : name;
  const folders = createRequire(joinPath(process.cwd(), "any.js")).resolve.paths(packageName) ?? [];
  const manifest = folders.map((folder) => joinPath(folder, packageName, "package.json")).find(existsSync);
  if (!manifest) return undefined;
  const { bin }: { bin?: string | Record<string, string> } = JSON.parse(readFileSync(manifest, "utf8"));
  const script = typeof bin === "string" ? bin : bin?.[name];
  return script && pathArgument(joinPath(manifest, "..", script));
}

/**
 * On Windows, `npx` is a script that has PowerShell or cmd.exe read the words again, and so is the program that it
 * starts. A title's `&`, `|` or `%` would then be a command, so Node is given the runner's script itself.
 * npm installs Bun and Deno behind such scripts too.
 */
function withoutShims(command: string[]): string[] {
  const runtime = ["bun", "deno"].find((name) => name === command[0] && process.versions[name]);
  if (runtime) return [process.execPath.replaceAll(sep, "/"), ...command.slice(1)];
  if (command[0] !== "npx") return command;
  const nodeFlag = /^--node-options=(.*)/.exec(command[1] ?? "")?.slice(1) ?? [];
  const [name = "", ...words] = command.slice(1 + nodeFlag.length);
  const script = scriptOf(name);
  return script ? ["node", ...nodeFlag, script, ...words] : command;
}

function posixLine(variables: Record<string, string>, command: string[], folder?: string): string {
  const line = [...Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`), join(command)].join(
    " ",
  );
  return folder === undefined ? line : `(cd ${quote(folder)} && ${line})`;
}

export function replayCommand(globalSeed: string, repetition: number, command: string[], shell: Shell): string {
  const [nodeOptions, startedIn] = ["NODE_OPTIONS", "INIT_CWD"].map(optionalVariable);
  const variables = {
    SEEDPATH_SEED: globalSeed,
    ...(repetition !== 0 && { SEEDPATH_REPETITION: String(repetition) }),
    ...(nodeOptions && { NODE_OPTIONS: nodeOptions }),
  };
  // A package manager runs a script in its package's folder, while the user's shell stays in INIT_CWD.
  const folder = startedIn && startedIn !== process.cwd() ? process.cwd().replaceAll(sep, "/") : undefined;
  if (shell === "posix") return posixLine(variables, command, folder);
  return powerShellLine(variables, withoutShims(command), folder);
}
