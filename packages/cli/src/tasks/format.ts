// Which format a task file has, and which flags apply to it.
import { extname } from "node:path";
import { InputError } from "@seedpath/audit/internal";
import { namedPaths } from "./fields.js";
import { headerDelimiter } from "./table-layout.js";
import type { TaskFileOptions } from "./task.js";

export const TASK_FORMATS = ["jsonl", "json", "csv", "tsv", "yaml", "parquet", "lines"] as const;
export type TaskFormat = (typeof TASK_FORMATS)[number];

const FORMAT_BY_EXTENSION: Record<string, TaskFormat> = {
  ".jsonl": "jsonl",
  ".ndjson": "jsonl",
  ".json": "json",
  ".csv": "csv",
  ".tsv": "tsv",
  ".yaml": "yaml",
  ".yml": "yaml",
  ".parquet": "parquet",
};

export const formatByName = (path: string): TaskFormat | undefined =>
  FORMAT_BY_EXTENSION[extname(path.toLowerCase().replace(/\.gz$/, ""))];

/** Refuses the files that a failed download leaves in place of the task file. */
export function checkIsNoStandIn(start: string): void {
  if (/^version https:\/\/git-lfs\.github\.com\/spec\//.test(start)) {
    throw new InputError("it is a Git LFS pointer, and not the file itself. Fetch the file with: git lfs pull");
  }
  if (/^\s*<(!doctype html|html[\s>])/i.test(start)) {
    throw new InputError("it is an HTML page. Download the raw file, and not the page that shows it.");
  }
}

/**
 * Matches the start of a YAML list of mappings, or of a key with nested content. No plain list of ids starts like that.
 */
const YAML_START = /^((#.*|---|[ \t]*)\r?\n)*(- +[\w-]+:\s|[\w-]+:[ \t]*\r?\n[ -])/;
/** A line of a YAML list or mapping. */
const YAML_LINE = /^[ \t]*[[{]|^[ \t]*-(\s|$)|:(\s|$)/m;

/** The format of a text whose name suggests `named`. */
export function formatOfText(start: string, named: TaskFormat | undefined, options: TaskFileOptions): TaskFormat {
  if (options.format !== undefined) return options.format;
  // A list of ids or JSON Lines under YAML's extension is read by its content, since a YAML parser would misread it.
  const isYaml = YAML_LINE.test(start) && !/^\s*\{".*\}\s*\n\s*\{/.test(start);
  if (named !== undefined && (named !== "yaml" || isYaml)) return named;
  if (/^\s*[[{]/.test(start)) return "json";
  if (options.records !== undefined || YAML_START.test(start)) return "yaml";
  const hasColumns = namedPaths(options) !== undefined || options.header === false || options.quotes === false;
  return hasColumns || headerDelimiter(start, options) !== undefined ? "csv" : "lines";
}

/** Refuses a flag that does not apply to the format, because the user would otherwise assume that it had an effect. */
export function checkFlagsApply(format: TaskFormat, { records, header, quotes }: TaskFileOptions): void {
  const flags: [flag: string, isGiven: boolean, formats: TaskFormat[]][] = [
    ["--records", records !== undefined, ["json", "jsonl", "yaml"]],
    ["--no-header", header === false, ["csv", "tsv"]],
    ["--no-quotes", quotes === false, ["csv", "tsv"]],
  ];
  for (const [flag, isGiven, formats] of flags) {
    if (!isGiven || formats.includes(format)) continue;
    throw new InputError(`it is read as ${format}, and ${flag} applies only to ${formats.join(", ")}.`);
  }
}
