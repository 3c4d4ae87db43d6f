import { type Difference, diff } from "@seedpath/audit";
import { counted, describePlace, printable, quoted } from "@seedpath/audit/internal";
import type { Command } from "commander";
import { EXIT_CHECK_FAILED } from "../exit.js";
import { checkOneStandardInput, sourceOf } from "../files/source.js";
import { collect } from "../options.js";
import { type Finding, printEntries, printListing } from "../seeds/listing.js";
import { writeAll } from "../streams.js";
import { clearProgress, colour, formatJson, print, printWarning, startProgress } from "../terminal.js";

function* findingsOf({ added, removed, changed }: Difference): Iterable<Finding> {
  for (const place of changed) {
    yield { label: colour.red("changed"), place, detail: `${place.before} -> ${place.after} (${place.cause})` };
  }
  for (const place of removed) yield { label: colour.yellow("removed"), place, detail: String(place.seed) };
  for (const place of added) yield { label: colour.green("added"), place, detail: String(place.seed) };
}

/**
 * Causes and fields are too long for a table, so they are printed as lines even on a terminal. A terminal gets only the
 * first entries.
 */
async function showCalls({ ok, added, removed, changed, unchanged, repetitions_compared }: Difference): Promise<void> {
  function* entries(): Iterable<string> {
    for (const change of changed) {
      const { cause, fields, also = [] } = change;
      const more = [
        fields,
        also.length > 0 && `These differ for the same reason, and may have come first: ${also.map(quoted).join(", ")}`,
      ];
      const lines = [cause, ...more].flatMap((line) => (line ? `  ${printable(line)}\n` : []));
      yield `${colour.red("changed")}: ${describePlace(change)}:\n${lines.join("")}`;
    }
    for (const place of removed) yield `${colour.yellow("removed")}: ${describePlace(place)}\n`;
    for (const place of added) yield `${colour.green("added")}: ${describePlace(place)}\n`;
  }
  await printEntries(entries(), added.length + removed.length + changed.length);
  if (ok && added.length + removed.length + changed.length === 0)
    return print(`No differences in ${counted(unchanged, "call")}.`);
  const calls = `${added.length} added, ${removed.length} removed, ${unchanged} unchanged`;
  print(`${changed.length} of ${repetitions_compared} pairs of task and repetition changed. Calls: ${calls}`);
}

async function show(difference: Difference): Promise<void> {
  if (difference.repetitions_compared !== null) return showCalls(difference);
  const { added, removed, changed, unchanged } = difference;
  await printListing(findingsOf(difference), added.length + removed.length + changed.length);
  print(`${added.length} added, ${removed.length} removed, ${changed.length} changed, ${unchanged} unchanged`);
}

/** The report in pieces, because millions of seeds do not fit in one string. */
function* jsonOf({ ok, added, removed, changed, ...rest }: Difference): Iterable<string> {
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
  yield `${formatJson(rest).slice("{\n".length)}\n`;
}

async function run(
  before: string,
  after: string,
  { json, recordings }: { json?: true; recordings?: string[] },
): Promise<void> {
  checkOneStandardInput([before, after]);
  const progress = startProgress();
  const onProgress = (count: number): void => progress(() => `Reading: ${counted(count, "seed")}`);
  const difference = await diff(sourceOf(before), sourceOf(after), { recordings, onProgress });
  clearProgress();
  if (!difference.ok) process.exitCode = EXIT_CHECK_FAILED;
  await (json ? writeAll(process.stdout, jsonOf(difference)) : show(difference));
  for (const warning of difference.warnings) printWarning(warning);
}

export function define(command: Command): void {
  command
    .argument("<before>", "a manifest, a MASEval results file or a call log; - is standard input")
    .argument("<after>", "the file to compare it with")
    .option(
      "--recordings <folder>",
      "for call logs, read these recordings to show which fields differ (repeatable)",
      collect,
    )
    .option("--json", "print the report as JSON")
    .addHelpText(
      "after",
      "\nThe exit status is 1 if a seed or call has changed, or if two call logs have no call in common.\n\nExample:\n  seedpath diff published.jsonl rerun.jsonl",
    )
    .action(run);
}
