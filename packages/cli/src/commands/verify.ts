import type { Command } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { readText } from "../files/text.js";
import { loadGeneratorFactory } from "../generator-module.js";
import { startListing } from "../seeds/listing.js";
import { seedRows } from "../seeds/seed-rows.js";
import { type Mismatch, summarise, verifyRows } from "../seeds/verify.js";
import { colour, counted, print, printJson, printWarning, startProgress } from "../terminal.js";

interface VerifyFlags {
  generator?: string;
  json?: true;
}

/** The JSON report is built in memory. Its counts are always whole. */
const MAX_JSON_MISMATCHES = 10_000;

async function verify(path: string, { generator, json }: VerifyFlags): Promise<void> {
  const factory = generator === undefined ? undefined : await loadGeneratorFactory(generator);
  const [progress, listing] = [startProgress(), startListing("Where", "Seed")];
  const mismatches: Mismatch[] = [];
  function report(mismatch: Mismatch): void {
    // Set at once, so that the status is right even if the reader closes the pipe.
    process.exitCode = EXIT_CHECK_FAILED;
    if (!json)
      listing.add(`line ${mismatch.line}`, mismatch, `recorded ${mismatch.recorded}, derived ${mismatch.derived}`);
    else if (mismatches.length < MAX_JSON_MISMATCHES) mismatches.push(mismatch);
  }
  const onRow = (count: number): void => progress(() => `Verifying: ${counted(count, "row")}`);
  const verdict = await readText(path, (text) => verifyRows(seedRows(text), factory, report, onRow));
  if (!verdict.ok) process.exitCode = EXIT_CHECK_FAILED;
  listing.end();
  for (const warning of verdict.warnings) printWarning(warning);
  if (json) printJson({ ...verdict, mismatches });
  else print(`${verdict.ok ? colour.green("OK") : colour.red("FAILED")}: ${summarise(verdict)}`);
}

export function define(command: Command): void {
  command
    .argument("<file>", "a manifest or a MASEval results file; - is standard input")
    .option("--generator <module>", "derive with this module's default export, a custom generator")
    .option("--json", "print the report as JSON")
    .addHelpText("after", "\nExample:\n  seedpath verify results.jsonl")
    .action(verify);
}
