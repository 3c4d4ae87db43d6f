import { InputError, printable } from "@seedpath/audit/internal";
import { DefaultSeedGenerator, type GlobalSeed, type Scheme } from "@seedpath/core";
import { hexDigest, messageOf } from "@seedpath/core/internal";
import type { Command } from "commander";
import { checkArgument } from "../limits.js";
import { schemeOption, seedOption, wholeNumber } from "../options.js";
import { print, printJson, printNote } from "../terminal.js";

interface DeriveFlags {
  seed: GlobalSeed;
  task: string;
  repetition?: number;
  constant?: true;
  scheme: Scheme;
  explain?: true;
  json?: true;
}

function explain(
  path: string,
  { seed, task, repetition, constant, scheme }: DeriveFlags,
): { message: string; sha256: string } {
  const message = messageOf(scheme, String(seed), task, constant ? undefined : String(repetition), path);
  return { message, sha256: hexDigest(message) };
}

async function derive(paths: string[], flags: DeriveFlags): Promise<void> {
  if (flags.repetition === undefined && !flags.constant) {
    throw new InputError("Give --repetition N, or --constant for a seed that all repetitions share.");
  }
  const taskId = checkArgument(flags.task, "task id");
  const generator = new DefaultSeedGenerator({
    globalSeed: flags.seed,
    scheme: flags.scheme,
    taskId,
    repIndex: flags.repetition,
  });
  const results = paths.map((path) => ({
    path,
    seed: generator.deriveSeed(checkArgument(path, "path"), { perRepetition: !flags.constant }),
    ...(flags.explain && explain(path, flags)),
  }));
  if (flags.json) {
    printJson(results);
    return;
  }
  if (flags.explain) for (const { message, sha256 } of results) printNote(`SHA-256 of ${message} is ${sha256}`);
  if (!process.stdout.isTTY) return print(results.map(({ seed }) => seed).join("\n"));
  // A script may run this command for every seed, and should not wait for the libraries that lay out a table.
  const { formatTable } = await import("../table.js");
  const rows = results.map(({ path, seed }) => [printable(path), seed]);
  print(formatTable(["Path", "Seed"], rows));
}

export function define(command: Command): void {
  command
    .argument("<path...>", "component names, such as agents/solver")
    .addOption(seedOption("the global seed").makeOptionMandatory())
    .requiredOption("--task <id>", "the task's id")
    .option("--repetition <index>", "the repetition, counted from 0", wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .option("--constant", "derive the seed that all repetitions share")
    .addOption(schemeOption())
    .option("--explain", "also show the hashed message and its digest")
    .option("--json", "print JSON")
    .addHelpText("after", "\nExample:\n  seedpath derive --seed 42 --task t --repetition 0 agents/solver agents/critic")
    .action(derive);
}
