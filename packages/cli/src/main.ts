#!/usr/bin/env node
import { createRequire } from "node:module";
import { SeedingError } from "@seedpath/core";
import { Command, CommanderError } from "commander";
import { EXIT_BAD_INPUT, InputError } from "./exit.js";
import { printableLines, printError } from "./terminal.js";

/** Only the chosen command is loaded, which keeps start-up short. */
const COMMANDS: Record<string, [summary: string, load: () => Promise<{ define(command: Command): void }>]> = {
  derive: ["print the seeds of named components", () => import("./commands/derive.js")],
  plan: ["write a manifest of seeds for every task in a file", () => import("./commands/plan.js")],
  verify: ["re-derive every seed of a manifest or a MASEval results file", () => import("./commands/verify.js")],
  diff: ["say which seeds differ between two manifests", () => import("./commands/diff.js")],
  conform: ["judge an implementation or a custom generator", () => import("./commands/conform.js")],
  providers: ["list the LLM endpoints and how each takes a seed", () => import("./commands/providers.js")],
  probe: ["find out whether an LLM endpoint honours seeds", () => import("./commands/probe.js")],
};

async function buildProgram(args: string[]): Promise<Command> {
  const { version } = createRequire(import.meta.url)("#package");
  const program = new Command("seedpath")
    .description("Reproducible seeds, derived from a global seed and a component's name.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .addHelpText("after", "\nExample:\n  seedpath derive --seed 42 --task t --repetition 0 agent")
    .addHelpText("after", "\nExit status: 0 success, 1 a check failed, 2 bad usage or input.");
  const chosen = args[0] === "help" ? args[1] : args[0];
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name === chosen) (await load()).define(command);
  }
  return program;
}

function exitStatus(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  const fromSystem = error instanceof Error && "syscall" in error;
  if (error instanceof InputError || error instanceof SeedingError || fromSystem) printError(error.message);
  else console.error(error);
  return EXIT_BAD_INPUT;
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure of ours.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) =>
    process.exit(error.code === "EPIPE" ? undefined : exitStatus(error)),
  );
}

try {
  await (await buildProgram(process.argv.slice(2))).parseAsync();
} catch (error) {
  process.exitCode = exitStatus(error);
}
