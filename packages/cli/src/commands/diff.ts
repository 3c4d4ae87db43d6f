import type { Command } from "commander";
import { EXIT_CHECK_FAILED, InputError } from "../exit.js";
import { readText } from "../files/text.js";
import { compare, type Difference, type SeedTable, tabulate } from "../seeds/diff.js";
import { startListing } from "../seeds/listing.js";
import { seedRows } from "../seeds/seed-rows.js";
import { clearProgress, colour, counted, print, printJson, printWarning, startProgress } from "../terminal.js";

async function load(path: string): Promise<SeedTable> {
  const progress = startProgress();
  const onCount = (count: number): void => progress(() => `Reading ${path}: ${counted(count, "seed")}`);
  const table = await readText(path, (text) => tabulate(seedRows(text), onCount));
  clearProgress();
  if (table.size === 0) printWarning(`${path} has no seeds. Was its run unseeded?`);
  return table;
}

function show({ added, removed, changed, unchanged }: Difference): void {
  const listing = startListing("", "Seed");
  for (const entry of changed)
    listing.add(colour.red("changed"), entry, `${entry.before} -> ${entry.after} (${entry.cause})`);
  for (const entry of removed) listing.add(colour.yellow("removed"), entry, String(entry.seed));
  for (const entry of added) listing.add(colour.green("added"), entry, String(entry.seed));
  listing.end();
  print(`${added.length} added, ${removed.length} removed, ${changed.length} changed, ${unchanged} unchanged`);
}

async function diff(before: string, after: string, { json }: { json?: true }): Promise<void> {
  if (before === "-" && after === "-") throw new InputError("Only one of the files can be standard input.");
  const difference = compare(await load(before), await load(after));
  const ok = difference.changed.length === 0;
  if (!ok) process.exitCode = EXIT_CHECK_FAILED;
  if (json) printJson({ ok, ...difference });
  else show(difference);
}

export function define(command: Command): void {
  command
    .argument("<before>", "a manifest or a MASEval results file; - is standard input")
    .argument("<after>", "another")
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      "\nOnly a changed seed gives exit status 1.\n\nExample:\n  seedpath diff published.jsonl rerun.jsonl",
    )
    .action(diff);
}
