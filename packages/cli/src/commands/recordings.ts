import { rmSync } from "node:fs";
import { counted, InputError, printable } from "@seedpath/audit/internal";
import { findUnusedRecordings } from "@seedpath/audit/internal/unused-recordings";
import type { Command } from "commander";
import { checkOneStandardInput, sourceOf } from "../files/source.js";
import { writeAll } from "../streams.js";
import { printJson, printNote, printWarning } from "../terminal.js";

async function prune(folder: string, flags: { keep: string[]; delete?: true; json?: true }): Promise<void> {
  checkOneStandardInput(flags.keep);
  const found = await findUnusedRecordings(folder, flags.keep.map(sourceOf));
  const { unused, used, not_logged, doubts, warnings } = found;
  for (const warning of [...doubts, ...warnings]) printWarning(warning);
  // Recordings cost money, and a deleted one cannot be made again with the same reply.
  if (flags.delete && doubts.length > 0 && unused.length > 0) {
    const advice = "If the logs are right, run without --delete and remove the listed files yourself.";
    throw new InputError(`The logs may not name every recording that is needed, so nothing is deleted. ${advice}`);
  }
  if (flags.delete) for (const path of unused) rmSync(path, { force: true });
  if (flags.json) return printJson({ ...found, deleted: flags.delete === true });
  await writeAll(
    process.stdout,
    unused.map((path) => `${printable(path)}\n`),
  );
  const others = not_logged > 0 ? `, and ${not_logged} kept because logs do not list calls such as embeddings` : "";
  const advice = flags.delete || unused.length === 0 ? "" : " Add --delete to remove the unused ones.";
  printNote(
    `${counted(unused.length, "recording")} ${flags.delete ? "deleted" : "unused"}, ${used} in use${others}.${advice}`,
  );
}

export function define(command: Command): void {
  command
    .command("prune")
    .description("list the recordings that none of the given call logs uses")
    .argument("<folder>", "a folder of recordings")
    .requiredOption("--keep <logs...>", "the call logs of all the runs that you still want to replay")
    .option("--delete", "remove the listed files")
    .option("--json", "print the report as JSON")
    .addHelpText("after", "\nExample:\n  seedpath recordings prune recordings --keep calls.jsonl --delete")
    .action(prune);
}
