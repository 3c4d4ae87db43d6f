import { verify } from "@seedpath/audit";
import { counted } from "@seedpath/audit/internal";
import { type GlobalSeed, parseSeed } from "@seedpath/core";
import { type Command, InvalidArgumentError } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { checkOneStandardInput, sourceOf } from "../files/source.js";
import { loadGeneratorFactory } from "../generator-module.js";
import { startListing } from "../seeds/listing.js";
import { describeRun, differenceFinding, faultFinding, mismatchFinding, summarise } from "../seeds/verdict-text.js";
import { colour, print, printJson, printWarning, startProgress } from "../terminal.js";

interface VerifyFlags {
  seed?: GlobalSeed;
  against?: string;
  generator?: string;
  json?: true;
}

async function run(path: string, { seed, against, generator, json }: VerifyFlags): Promise<void> {
  checkOneStandardInput([path, against]);
  const progress = startProgress();
  const listing = startListing("Where");
  const verdict = await verify(sourceOf(path), {
    seed,
    against: against === undefined ? undefined : sourceOf(against),
    generator: generator === undefined ? undefined : await loadGeneratorFactory(generator),
    onMismatch: json ? undefined : (mismatch) => listing.add(mismatchFinding(mismatch)),
    onDifference: json ? undefined : (difference) => listing.add(differenceFinding(difference)),
    onFault: json ? undefined : (fault) => listing.add(faultFinding(fault)),
    onProgress: (count) => progress(() => `Verifying: ${counted(count, "row")}`),
  });
  if (!verdict.ok) process.exitCode = EXIT_CHECK_FAILED;
  listing.end();
  for (const warning of verdict.warnings) printWarning(warning);
  if (json) return printJson(verdict);
  print(`${verdict.ok ? colour.green("OK") : colour.red("FAILED")}: ${summarise(verdict, seed)}`);
  print(describeRun(verdict));
}

// With a repeated flag, only the last value would be checked, and the run would pass for both.
function oneSeed(text: string, earlier: GlobalSeed | undefined): GlobalSeed {
  if (earlier === undefined) return parseSeed(text);
  throw new InvalidArgumentError("Give --seed only once, because a run has one global seed.");
}

function onePlan(path: string, earlier: string | undefined): string {
  if (earlier === undefined) return path;
  throw new InvalidArgumentError("Give --against only once. If the plan is in several files, join them first.");
}

export function define(command: Command): void {
  command
    .argument("<file>", "a manifest, a MASEval results file or a call log; - is standard input")
    .option("--seed <integer>", "fail unless every row has this global seed", oneSeed)
    .option(
      "--against <plan>",
      "fail unless the file has exactly this manifest's rows and seeds, in any order",
      onePlan,
    )
    .option(
      "--generator <module>",
      "derive the seeds with the custom generator that this module exports as its default",
    )
    .option("--json", "print the report as JSON")
    .addHelpText("after", "\nExample:\n  seedpath verify results.jsonl --seed 42 --against plan.jsonl")
    .action(run);
}
