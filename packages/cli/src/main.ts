#!/usr/bin/env node
import { createRequire } from "node:module";
import { SeedingError } from "@seedpath/core";
import { Command, CommanderError } from "commander";
import { EXIT_BAD_INPUT } from "./exit.js";
import { flush, lostOutput } from "./streams.js";
import { printableLines, printError } from "./terminal.js";

/** Commands are loaded only when named, which keeps start-up short. */
const COMMANDS: Record<string, [summary: string, load: () => Promise<{ define(command: Command): void }>]> = {
  derive: ["print the seeds of named components", () => import("./commands/derive.js")],
  plan: ["write a manifest of seeds for every task in a file", () => import("./commands/plan.js")],
  show: ["print a manifest or a call log as a tree of tasks", () => import("./commands/show.js")],
  verify: ["check every seed of a manifest, a results file or a call log", () => import("./commands/verify.js")],
  diff: ["show what differs between two manifests or two call logs", () => import("./commands/diff.js")],
  run: ["seed every LLM call of a program, through a local proxy", () => import("./commands/run.js")],
  recordings: ["find and remove recordings that no run uses", () => import("./commands/recordings.js")],
  conform: ["test an implementation or a custom generator", () => import("./commands/conform.js")],
  vectors: ["export the test vectors, or get the answer to one request", () => import("./commands/vectors.js")],
  providers: ["list the LLM endpoints and how each takes a seed", () => import("./commands/providers.js")],
  probe: ["find out whether an LLM endpoint honours seeds", () => import("./commands/probe.js")],
};

/** Commander looks for missing flags first, so it would answer a misspelled `--sed 42` with "--seed is missing". */
function checkRequiredFlagsLast(command: Command): void {
  const required = command.options.filter(({ mandatory }) => mandatory);
  for (const option of required) option.makeOptionMandatory(false);
  command.hook("preAction", () => {
    const missing = required.find((option) => command.getOptionValue(option.attributeName()) === undefined);
    if (missing) command.error(`error: required option '${missing.flags}' not specified`);
  });
  command.commands.forEach(checkRequiredFlagsLast);
}

async function buildProgram(args: string[]): Promise<Command> {
  const { version } = createRequire(import.meta.url)("#package");
  const program = new Command("seedpath")
    .description("Reproducible seeds, derived from a global seed and a component's name.")
    .version(version)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(printableLines(text)) })
    .addHelpText("after", "\nExample:\n  seedpath derive --seed 42 --task t --repetition 0 agent")
    .addHelpText("after", "\nExit status: 0 success, 1 a check failed, 2 bad usage or input.");
  for (const [name, [summary, load]] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    // A command that was not loaded would do nothing and succeed, so every one that might be chosen is loaded.
    if (args.includes(name)) (await load()).define(command);
  }
  checkRequiredFlagsLast(program);
  return program;
}

function exitStatus(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
  const fromSystem = error instanceof Error && "syscall" in error;
  if (error instanceof SeedingError || fromSystem) printError(error.message);
  else console.error(error);
  return EXIT_BAD_INPUT;
}

let finished = false;

// A module that `--generator` loads can end the process, and a check that was cut short must not look like a pass.
process.on("exit", () => {
  if (finished) return;
  printError("The process was ended before the command had finished.");
  process.exitCode = EXIT_BAD_INPUT;
});

try {
  const given = process.argv.slice(2);
  // Some package runners pass on the `--` that ends their own options.
  const args = given[0] === "--" ? given.slice(1) : given;
  await (await buildProgram(args)).parseAsync(args, { from: "user" });
} catch (error) {
  process.exitCode = exitStatus(error);
}
await flush(process.stdout);
const lost = lostOutput();
if (lost) process.exitCode = exitStatus(lost);
await flush(process.stderr);
finished = true;
// Such a module may also hold a timer or a connection, which would keep the process alive.
process.exit();
