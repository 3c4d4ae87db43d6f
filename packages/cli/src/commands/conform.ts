import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { counted, InputError } from "@seedpath/audit/internal";
import { judgeProcess } from "@seedpath/conformance/internal";
import type { Scheme } from "@seedpath/core";
import { stringifyExact } from "@seedpath/spec/exact-json";
import { type Command, Option } from "commander";
import { readKnownFailures } from "../conform/known-failures-file.js";
import { profileList } from "../conform/profile-list.js";
import { printReport } from "../conform/text-report.js";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { wholeNumber } from "../options.js";
import { clearProgress, printJsonText, startProgress } from "../terminal.js";

interface ConformFlags {
  require?: string[];
  filter?: string;
  knownFailures?: string;
  fuzz?: number;
  seed?: number;
  timeout: number;
  generator?: string;
  scheme?: Scheme;
  oneProcess?: true;
  json?: true;
  junit?: string;
}

const SEED_LIMIT = 2 ** 31;
const OUR_PROCESS = [process.execPath, fileURLToPath(new URL("../conform/serve.js", import.meta.url))];

async function conformProcess(command: string[], flags: ConformFlags): Promise<boolean> {
  const showProgress = startProgress();
  let requests = 0;
  const report = await judgeProcess(command, {
    timeoutSeconds: flags.timeout,
    require: flags.require ?? [],
    filter: flags.filter,
    knownFailures: flags.knownFailures === undefined ? new Set() : readKnownFailures(flags.knownFailures),
    fuzz:
      flags.fuzz === undefined
        ? undefined
        : {
            count: flags.fuzz,
            seed: flags.seed ?? randomInt(SEED_LIMIT),
            reference: (await import("../conform/our-profiles.js")).ourProfiles,
          },
    onProgress(profile) {
      requests++;
      showProgress(() => `${counted(requests, "request")}, now in ${profile}`);
    },
  });
  clearProgress();
  if (flags.json) printJsonText(stringifyExact(report, 2));
  else printReport(report);
  if (flags.junit !== undefined) {
    const { suitesOf, writeJunit } = await import("../conform/junit.js");
    await writeJunit(flags.junit, suitesOf(report));
  }
  return report.verdict === "conformant" || report.verdict === "partial";
}

async function conform(command: string[], flags: ConformFlags): Promise<void> {
  // If the command after `--` is an empty shell variable, seedpath would check itself instead of the port, and pass.
  if (command[0] === "" || (command.length === 0 && process.argv.at(-1) === "--")) {
    throw new InputError("There is no command after --.");
  }
  if (flags.seed !== undefined && flags.fuzz === undefined) throw new InputError("--seed needs --fuzz N.");
  if (flags.scheme !== undefined && flags.generator === undefined) throw new InputError("--scheme needs --generator.");
  if (flags.oneProcess && flags.generator === undefined) throw new InputError("--one-process needs --generator.");
  if (flags.generator !== undefined && command.length > 0)
    throw new InputError("Give --generator or a command, not both.");
  if (flags.junit !== undefined) {
    const files = command.filter((word) => existsSync(word)).map((word) => [`the command's ${word}`, word] as const);
    const inputs = {
      "the known failures": flags.knownFailures,
      "the generator's module": flags.generator,
      ...Object.fromEntries(files),
    };
    (await import("../conform/junit.js")).prepareJunit(flags.junit, inputs);
  }
  const ok =
    flags.generator === undefined
      ? await conformProcess(command.length > 0 ? command : OUR_PROCESS, flags)
      : await (await import("../conform/generator.js")).conformGenerator(flags.generator, flags);
  if (!ok) process.exitCode = EXIT_CHECK_FAILED;
}

export function define(command: Command): void {
  command
    .usage("[options] [--generator MODULE | -- COMMAND...]")
    .argument("[command...]", "a program that implements the conformance protocol; without one, seedpath checks itself")
    .option(
      "--require <profiles>",
      "fail unless the program implements these profiles, such as classic,wide or all",
      profileList,
    )
    .option("--filter <text>", "run only the cases whose id contains this text")
    .option("--known-failures <file>", "a file of the cases that are expected to fail, one id on each line")
    .option(
      "--fuzz <count>",
      "also try this many generated inputs for each profile, and compare the answers with seedpath's",
      wholeNumber(1, 10_000_000),
    )
    .option(
      "--seed <integer>",
      "generate the same inputs as the earlier --fuzz run that printed this seed",
      wholeNumber(0, SEED_LIMIT - 1),
    )
    .option("--timeout <seconds>", "how long each reply may take", wholeNumber(1, 86_400), 10)
    .addOption(
      new Option(
        "--generator <module>",
        "check a module's default export against the generator contract instead",
      ).conflicts(["require", "filter", "knownFailures", "fuzz", "timeout"]),
    )
    .addOption(
      new Option("--scheme <name>", "with --generator, also require the same seeds as this scheme").choices([
        "classic",
        "wide",
      ]),
    )
    .option("--one-process", "with --generator, do not compare with a second process in another folder")
    .option("--json", "print JSON")
    .option("--junit <file>", "also write JUnit XML")
    .addHelpText("after", "\nExamples:\n  seedpath conform --require classic --fuzz 1000 -- python3 port.py")
    .addHelpText("after", "  seedpath conform --generator my-generator.js")
    .action(conform);
}
