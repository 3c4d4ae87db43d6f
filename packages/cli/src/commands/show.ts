import { printable } from "@seedpath/audit/internal";
import { type Leaf, outlineOf, type TaskOutline } from "@seedpath/audit/internal/outline";
import type { Command } from "commander";
import { sourceOf } from "../files/source.js";
import { collect } from "../options.js";
import { printEntries } from "../seeds/listing.js";
import { colour, print, printWarning } from "../terminal.js";

/** Seeds line up behind paths of up to this length. One long path should not push all the others aside. */
const ALIGNED_LENGTH = 40;

function branches(children: string[][]): string[] {
  return children.flatMap((lines, index) => {
    const [first, rest] = index === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    return lines.map((line, position) => (position === 0 ? first : rest) + line);
  });
}

function taskTree(taskId: string | null, task: TaskOutline): string {
  let width = 0;
  for (const leaves of task.values()) for (const [path] of leaves) width = Math.max(width, printable(path).length);
  const leafLine = ([path, detail]: Leaf): string[] => [
    `${printable(path).padEnd(Math.min(width, ALIGNED_LENGTH))}  ${printable(detail)}`,
  ];
  const place = (repetition: number | "constant" | null): number => (typeof repetition === "number" ? repetition : -1);
  const repetitions = [...task]
    .sort(([a], [b]) => place(a) - place(b))
    .map(([repetition, leaves]) => [
      typeof repetition === "number" ? `repetition ${repetition}` : (repetition ?? "no repetition"),
      ...branches(leaves.map(leafLine)),
    ]);
  const heading = taskId === null ? "no task" : `task ${printable(JSON.stringify(taskId))}`;
  return `${colour.bold(heading)}\n${branches(repetitions).join("\n")}\n`;
}

async function show(path: string, { task }: { task?: string[] }): Promise<void> {
  for (const [seeding, tasks] of await outlineOf(sourceOf(path), task, printWarning)) {
    function* trees(): Iterable<string> {
      for (const [taskId, outline] of tasks) yield taskTree(taskId, outline);
    }
    print(printable(seeding));
    await printEntries(trees(), tasks.size);
  }
}

export function define(command: Command): void {
  command
    .argument("<file>", "a manifest, a MASEval results file or a call log; - is standard input")
    .option("--task <id>", "show only this task; repeatable", collect)
    .addHelpText(
      "after",
      "\nThe seeds are shown as the file has them. To check them, use verify.\n\nExample:\n  seedpath show calls.jsonl --task q17",
    )
    .action(show);
}
