// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
// The operations of `manifest` are in `audit`, which has the reader, so the writer's mistakes are listed here too.
import type { Mutant } from "../mutant.js";

const lines = "core/src/manifest-lines";
const manifest = "core/src/manifest";
const context = "core/src/saved-context";
const rows = "audit/src/rows";

const mistakes: [name: string, file: string, find: string, replace: string][] = [
  [
    "sorted-by-utf-16",
    lines,
    "(a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1)",
    "(a > b ? 1 : 0) - (a < b ? 1 : 0)",
  ],
  ["paths-sorted-by-locale", lines, "byCodePoint(a.path, b.path)", "a.path.localeCompare(b.path)"],
  ["html-escaped", lines, "JSON.stringify(path)", 'JSON.stringify(path).replaceAll("<", "\\\\u003c")'],
  ["carriage-returns", lines, "${constants}}\\n", "${constants}}\\r\\n"],
  ["large-global-seed-as-number", "core/src/checks", "Number(seed) : String(seed)", "Number(seed) : Number(seed)"],
  ["repetitions-sorted-as-text", manifest, ".sort(([a], [b]) => a - b)", ".sort()"],
  ["tasks-in-order-of-the-list", manifest, "byCodePoint(a.taskId, b.taskId)", "0"],
  ["idle-repetition-dropped", manifest, "  seedsOf(task, repIndex);\n", ""],
  ["repetition-0-for-none", manifest, 'formatLine(null, "{}")', 'formatLine(0, "{}")'],
  ["two-schemes-merged", manifest, "task.scheme !== header.scheme || ", ""],
  ["no-log-accepted", manifest, "!insidesOf(generator).context.record", "false"],
  ["repetition-0-saved-as-null", context, "context.repIndex ?? null", "context.repIndex || null"],
  ["empty-task-restored-as-none", context, "saved.task_id ?? undefined", "saved.task_id || undefined"],
  ["missing-key-gets-a-default", context, "if (missing) throw", "if (false) throw"],
  ["unrestorable-restored", context, "saved.restorable === false", "false"],
  ["kinds-of-seeds-swapped", rows, "seeds, false), constant_seeds, true)", "seeds, true), constant_seeds, false)"],
  ["global-seed-read-as-float", rows, "String(parseSeed(value))", "String(Number(value))"],
  ["format-unchecked", rows, 'checkFormat(value.format, "manifest");', "value.format = 1;"],
  ["lone-surrogate-replaced", rows, "task_id: checkName(task_id)", "task_id: task_id.toWellFormed()"],
];

export default mistakes.map(([name, file, find, replace]) => ({
  name,
  profile: "manifest",
  file: `packages/${file}.ts`,
  find,
  replace,
})) satisfies Mutant[];
