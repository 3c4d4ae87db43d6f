import { counted, describePlace, findCollisions, InputError, quoted } from "@seedpath/audit/internal";
import type { GlobalSeed, Scheme } from "@seedpath/core";
import type { Command } from "commander";
import { checkOutputFile, writeOutputFile } from "../files/output-file.js";
import { checkArgument, MAX_PLANNED_SEEDS, MAX_REPETITIONS } from "../limits.js";
import { schemeOption, seedOption, wholeNumber } from "../options.js";
import { placeCells, TERMINAL_ROWS } from "../seeds/listing.js";
import { countSeeds, deriveAll, manifestChunks, type Plan, placeAt } from "../seeds/plan.js";
import { write, writeAll } from "../streams.js";
import { formatTable } from "../table.js";
import { addTaskFileFlags } from "../tasks/flags.js";
import { readTaskIds } from "../tasks/read-task-ids.js";
import type { TaskFileOptions } from "../tasks/task.js";
import { clearProgress, print, printableLines, printNote, printWarning, startProgress } from "../terminal.js";

interface PlanFlags extends TaskFileOptions {
  seed: GlobalSeed;
  scheme: Scheme;
  repetitions: number;
  path?: string[];
  constant?: string[];
  out?: string;
  json?: true;
}

/** Enough to name every collision among a million classic seeds. */
const NAMED_COLLISIONS = 500;

function checkFlags(tasksPath: string, { path, constant, out }: PlanFlags): void {
  if (!path && !constant) throw new InputError("Name at least one component with --path or --constant.");
  if (tasksPath === "-" && process.stdin.isTTY) throw new InputError("Name a task file, or pipe one in.");
  for (const given of [...(path ?? []), ...(constant ?? [])]) {
    const used = given.replace(/\/(turn|sample|attempt)\/0(?=\/|$)/g, "");
    if (used === given) continue;
    const cause = "An LLM call leaves a turn, sample or attempt of 0 out of its path";
    printWarning(`${cause}, so it uses ${quoted(used)} and never ${quoted(given)}.`);
  }
  if (out !== undefined && out !== "-") checkOutputFile(out, { "the task file": tasksPath });
}

function warnOfCollisions(plan: Plan, seeds: Float64Array): void {
  const { count, named } = findCollisions(seeds, process.stderr.isTTY ? 10 : NAMED_COLLISIONS);
  if (count === 0) return;
  const fix = plan.scheme === "classic" ? " Classic seeds have 31 bits; --scheme wide has 53." : "";
  printWarning(`${counted(count, "seed collision")}: different components get the same seed.${fix}`);
  for (const { seed, positions } of named) {
    printNote(`  ${seed}: ${positions.map((position) => describePlace(placeAt(plan, position))).join(" and ")}`);
  }
  if (count > named.length) printNote(`  and ${count - named.length} more`);
}

function showTable(plan: Plan, seeds: Float64Array): void {
  const rows = Array.from(seeds.subarray(0, TERMINAL_ROWS), (seed, index) => [
    ...placeCells(placeAt(plan, index)),
    seed,
  ]);
  clearProgress();
  print(formatTable(["Task", "Repetition", "Path", "Seed"], rows));
  printNote(
    `Showing ${rows.length} of ${counted(seeds.length, "seed")}. Use --out FILE or a pipe to get the manifest.`,
  );
}

async function planTasks(tasksPath: string, flags: PlanFlags): Promise<void> {
  checkFlags(tasksPath, flags);
  const progress = startProgress();
  const onCount = (count: number): void => progress(() => `Reading: ${counted(count, "task")}`);
  const taskIds = await readTaskIds(tasksPath, flags, onCount, printWarning);
  const { seed: globalSeed, scheme, repetitions, path: paths = [], constant: constantPaths = [] } = flags;
  const plan: Plan = { globalSeed, scheme, taskIds, repetitions, paths, constantPaths };
  const total = countSeeds(plan);
  if (taskIds.length * repetitions * (paths.length + constantPaths.length) > MAX_PLANNED_SEEDS) {
    throw new InputError(
      `The manifest would hold more than the limit of ${counted(MAX_PLANNED_SEEDS, "seed")}. Split the task file.`,
    );
  }
  const step = (verb: string) => (count: number) => progress(() => `${verb}: ${Math.floor((100 * count) / total)}%`);
  const seeds = deriveAll(plan, step("Deriving"));
  warnOfCollisions(plan, seeds);
  if (flags.out !== undefined && flags.out !== "-") {
    await writeOutputFile(flags.out, manifestChunks(plan, seeds, step("Writing")));
    printNote(
      `Wrote ${counted(taskIds.length * repetitions, "row")} for ${counted(taskIds.length, "task")} to ${flags.out}`,
    );
  } else if (!process.stdout.isTTY) {
    await writeAll(process.stdout, manifestChunks(plan, seeds, step("Writing")));
    clearProgress();
  } else if (flags.json) {
    clearProgress();
    for (const chunk of manifestChunks(plan, seeds, () => {})) write(process.stdout, printableLines(chunk));
  } else {
    showTable(plan, seeds);
  }
}

function addPath(path: string, earlier: string[] = []): string[] {
  return earlier.includes(path) ? earlier : [...earlier, checkArgument(path, "path")];
}

export function define(command: Command): void {
  command
    .argument(
      "[tasks]",
      "a file of tasks in JSON Lines, JSON, CSV, TSV, YAML or Parquet, or a plain list of ids; - is standard input",
      "-",
    )
    .addOption(seedOption("the global seed").makeOptionMandatory())
    .option("--repetitions <count>", "how many repetitions each task has", wholeNumber(1, MAX_REPETITIONS), 1)
    .option("--path <path>", "a component with a new seed in each repetition; repeatable", addPath)
    .option("--constant <path>", "a component with one seed for all repetitions; repeatable", addPath)
    .addOption(schemeOption())
    .option("--out <file>", "write the manifest here, replacing the file only when complete")
    .option("--json", "print the manifest even on a terminal")
    .addHelpText(
      "after",
      "\nExample:\n  seedpath plan tasks.csv --seed 42 --repetitions 3 --path agents/solver --constant agents/judge --out seeds.jsonl",
    )
    .action(planTasks);
  addTaskFileFlags(command);
}
