import { DefaultSeedGenerator } from "./default-generator.js";
import { describe, SeedingError } from "./errors.js";
import { byCodePoint, lineFormatter, seedsFormatter, type TaskHeader } from "./manifest-lines.js";
import type { SeedGenerator } from "./seed-generator.js";
import type { SeedRecord } from "./seed-log.js";

interface TaskSeeds extends TaskHeader {
  constants: Map<string, number>;
  repetitions: Map<number, Map<string, number>>;
}

function refusal(message: string): SeedingError {
  return new SeedingError("invalid-manifest", `Cannot build a manifest: ${message}`);
}

/** `seedLog` will not do: it is shared by a task's repetitions, and holds only the latest seed of each path. */
function readGenerator(generator: SeedGenerator): TaskHeader & { repIndex: number | undefined; records: SeedRecord[] } {
  const config = generator.gatherConfig();
  const { records } = generator as { records?: SeedRecord[] };
  if (!Array.isArray(records)) throw refusal(`this ${config.type} has no records, which tell each seed's repetition.`);
  if (typeof config.task_id !== "string") {
    const mend = "Pass the generators that forTask() or forRepetition() gave; a root does not see their seeds.";
    throw refusal(`gatherConfig() of this ${config.type} has no task_id. ${mend}`);
  }
  if (generator instanceof DefaultSeedGenerator && !generator.toJSON().record) {
    throw refusal("a generator with record: false kept no seeds.");
  }
  const header = { scheme: config.scheme ?? "classic", globalSeed: config.global_seed, taskId: config.task_id };
  return { ...header, repIndex: config.rep_index ?? undefined, records };
}

function seedsOf(task: TaskSeeds, repIndex: number | undefined): Map<string, number> {
  if (repIndex === undefined) return task.constants;
  const seeds = task.repetitions.get(repIndex) ?? new Map<string, number>();
  task.repetitions.set(repIndex, seeds);
  return seeds;
}

function addGenerator(tasks: Map<string, TaskSeeds>, generator: SeedGenerator): void {
  const { repIndex, records, ...header } = readGenerator(generator);
  const task = tasks.get(header.taskId) ?? { ...header, constants: new Map(), repetitions: new Map() };
  tasks.set(task.taskId, task);
  if (task.scheme !== header.scheme || task.globalSeed !== header.globalSeed) {
    throw refusal(`task ${describe(task.taskId)} has two global seeds or schemes. Build one manifest for each run.`);
  }
  // A repetition that derived only constant seeds still gets its line.
  seedsOf(task, repIndex);
  for (const record of records) {
    const seeds = seedsOf(task, record.repIndex);
    if ((seeds.get(record.path) ?? record.seed) !== record.seed) {
      throw refusal(`the generator gave two seeds for ${describe(record.path)} in task ${describe(task.taskId)}.`);
    }
    seeds.set(record.path, record.seed);
  }
}

const formatSeeds = (seeds: Map<string, number>): string => seedsFormatter([...seeds.keys()])([...seeds.values()], 0);

function formatTask(task: TaskSeeds): string {
  const formatLine = lineFormatter(task, formatSeeds(task.constants));
  if (task.repetitions.size === 0) return formatLine(null, "{}");
  const repetitions = [...task.repetitions].sort(([a], [b]) => a - b);
  return repetitions.map(([repIndex, seeds]) => formatLine(repIndex, formatSeeds(seeds))).join("");
}

/**
 * The manifest of a live run as JSON Lines, from the generators that `forTask` or `forRepetition` gave.
 * It is sorted, so its bytes do not depend on the order in which anything ran. A generator that does not extend the
 * default one needs `records`, and a `task_id` in its `gatherConfig`.
 */
export function buildManifest(generators: Iterable<SeedGenerator>): string {
  if (typeof generators?.[Symbol.iterator] !== "function") {
    throw refusal(`it takes a list of generators, not ${describe(generators)}.`);
  }
  const tasks = new Map<string, TaskSeeds>();
  for (const generator of generators) addGenerator(tasks, generator);
  return [...tasks.values()]
    .sort((a, b) => byCodePoint(a.taskId, b.taskId))
    .map(formatTask)
    .join("");
}
