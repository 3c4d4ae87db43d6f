import { type Difference, diff } from "@seedpath/audit";
import { counted } from "@seedpath/audit/internal";
import type { Command } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { checkOneStandardInput, sourceOf } from "../files/source.js";
import { type Finding, printListing } from "../seeds/listing.js";
import { writeAll } from "../streams.js";
import { clearProgress, colour, formatJson, print, printWarning, startProgress } from "../terminal.js";

function* findingsOf({ added, removed, changed }: Difference): Iterable<Finding> {
  for (const place of changed) {
    yield { label: colour.red("changed"), place, detail: `${place.before} -> ${place.after} (${place.cause})` };
  }
  for (const place of removed) yield { label: colour.yellow("removed"), place, detail: String(place.seed) };
  for (const place of added) yield { label: colour.green("added"), place, detail: String(place.seed) };
}

async function show(difference: Difference): Promise<void> {
  const { added, removed, changed, unchanged } = difference;
  await printListing(findingsOf(difference), added.length + removed.length + changed.length);
  print(`${added.length} added, ${removed.length} removed, ${changed.length} changed, ${unchanged} unchanged`);
}

/** The report in pieces, because millions of seeds do not fit in one string. */
function* jsonOf({ ok, added, removed, changed, unchanged, warnings }: Difference): Iterable<string> {
  yield `{\n  "ok": ${ok},\n`;
  for (const [name, list] of Object.entries({ added, removed, changed })) {
    let separator = "";
    yield `  "${name}": [`;
    for (const item of list) {
      yield `${separator}\n    ${formatJson(item).replaceAll("\n", "\n    ")}`;
      separator = ",";
    }
    yield list.length > 0 ? "\n  ],\n" : "],\n";
  }
  yield `${formatJson({ unchanged, warnings }).slice("{\n".length)}\n`;
}

async function run(before: string, after: string, { json }: { json?: true }): Promise<void> {
  checkOneStandardInput([before, after]);
  const progress = startProgress();
  const onProgress = (count: number): void => progress(() => `Reading: ${counted(count, "seed")}`);
  const difference = await diff(sourceOf(before), sourceOf(after), { onProgress });
  clearProgress();
  if (!difference.ok) process.exitCode = EXIT_CHECK_FAILED;
  await (json ? writeAll(process.stdout, jsonOf(difference)) : show(difference));
  for (const warning of difference.warnings) printWarning(warning);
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
    .action(run);
}
