#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { SeedingError } from "@seedpath/core";
import { Command, CommanderError } from "commander";
import { EXIT_BAD_INPUT, InputError } from "./exit.js";
import { printable, printError } from "./terminal.js";

/** Each has a module in `commands/` that exports `define`. Only the chosen one is loaded, which keeps start-up short. */
const SUMMARIES: Record<string, string> = {
  derive: "print the seeds of named components",
  plan: "write a manifest of seeds for every task in a file",
  verify: "re-derive every seed of a manifest or a MASEval results file",
  diff: "say which seeds differ between two manifests",
  conform: "judge an implementation or a custom generator",
  providers: "list the LLM endpoints and how each takes a seed",
  probe: "find out whether an LLM endpoint honours seeds",
};

async function buildProgram(args: string[]): Promise<Command> {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const program = new Command("seedpath")
    .description("Reproducible seeds, derived from a global seed and a component's name.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
    .addHelpText("after", "\nExample:\n  seedpath derive --seed 42 --task t --repetition 0 agent")
    .addHelpText("after", "\nExit status: 0 success, 1 a check failed, 2 bad usage or input.");
  const chosen = args[0] === "help" ? args[1] : args[0];
  for (const [name, summary] of Object.entries(SUMMARIES)) {
    const command = program.command(name).description(summary);
    if (name === chosen) (await import(`./commands/${name}.js`)).define(command);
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
