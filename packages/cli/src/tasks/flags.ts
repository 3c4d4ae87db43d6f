// The flags that say how to read a task file.
import { quoted } from "@seedpath/audit/internal";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parse } from "csv-parse/sync";
import { checkArgument } from "../limits.js";
import { printWarning } from "../terminal.js";
import { TASK_FORMATS } from "./format.js";

/** The names are a row of CSV, so that a name with a comma can be given in quotes. */
function addNames(text: string, earlier: string[] = []): string[] {
  const rows: string[][] = parse(text, { relax_quotes: true, skip_records_with_error: true });
  const names = rows.flat();
  if (rows.length === 1 && names.every((name) => name.trim() !== "")) return [...earlier, ...names];
  throw new InvalidArgumentError("Expected the names of fields, with commas between them.");
}

/** Each of these flags changes seeds, and a second value would silently replace the first. */
function warnOfReplacedValues(command: Command, names: string[]): void {
  for (const name of names) {
    let earlier: string | undefined;
    command.on(`option:${name}`, (value: string) => {
      if (earlier !== undefined && earlier !== value) {
        const both = name === "id-field" ? " To make an id from several fields, use --id-from." : "";
        printWarning(`--${name} is given more than once, so ${quoted(value)} replaces ${quoted(earlier)}.${both}`);
      }
      earlier = value;
    });
  }
}

export function addTaskFileFlags(command: Command): void {
  const format = new Option("--format <name>", "the task file's format (default: by extension, then by content)");
  const idFrom = new Option("--id-from <names>", "make each id from the content of these fields, such as question,A,B");
  command
    .addOption(format.choices(TASK_FORMATS))
    .option("--records <path>", "the array that holds the tasks in JSON or YAML, such as data.test")
    .option("--no-header", "the table has no header; its columns are named 1, 2, 3 and so on")
    .option("--no-quotes", "quotes in the table are plain text, and each line is one row")
    .option("--id-field <path>", "the field that holds the id (default: id, task_id, instance_id or question_id)")
    .addOption(idFrom.argParser(addNames).conflicts("idField"))
    .option("--id-prefix <text>", "put this before every id", (text) => checkArgument(text, "prefix"));
  warnOfReplacedValues(command, ["format", "records", "id-field", "id-prefix", "seed", "scheme", "repetitions"]);
}
