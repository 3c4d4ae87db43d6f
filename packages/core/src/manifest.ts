import { globalSeedToJson } from "./checks.js";
import { DefaultSeedGenerator, insidesOf } from "./default-generator.js";
import { describe, SeedingError } from "./errors.js";
import { byCodePoint, lineFormatter, seedsFormatter, type TaskHeader } from "./manifest-lines.js";
import type { GeneratorConfig, SeedGenerator } from "./seed-generator.js";
import type { SeedLog, SeedRecord } from "./seed-log.js";

interface TaskSeeds extends TaskHeader {
  constants: Map<string, number>;
  repetitions: Map<number, Map<string, number>>;
}

function refusal(message: string): SeedingError {
  return new SeedingError("invalid-manifest", `Cannot build a manifest: ${message}`);
}

/** Whether a generator reads this member from the default generator, and not from a subclass. */
function inherits(generator: SeedGenerator, member: string): generator is DefaultSeedGenerator {
  let owner: object | null = generator;
  while (owner && !Object.hasOwn(owner, member)) owner = Object.getPrototypeOf(owner);
  return owner === DefaultSeedGenerator.prototype;
}

/**
 * Reads a generator's settings. It avoids the default `gatherConfig`, which would copy a repetition's seeds again for
 * each of its children.
 */
export function configOf(generator: SeedGenerator): Omit<GeneratorConfig, "gathered_at" | "seeds"> {
  if (!inherits(generator, "gatherConfig")) return generator.gatherConfig();
  const { scheme, globalSeed, taskId, repIndex, constructor: type } = generator;
  return { type: type.name, scheme, global_seed: globalSeedToJson(globalSeed), task_id: taskId, rep_index: repIndex };
}

function headerOf(generator: SeedGenerator): TaskHeader & { repIndex: number | undefined } {
  const config = configOf(generator);
  if (typeof config.task_id !== "string") {
    const fix =
      "Pass the generators that forTask() or forRepetition() gave; the root generator does not log their seeds.";
    throw refusal(`gatherConfig() of this ${config.type} has no task_id. ${fix}`);
  }
  if (generator instanceof DefaultSeedGenerator && !insidesOf(generator).context.record) {
    throw refusal("a generator with record: false has no seed log. Remove that option.");
  }
  const header = { scheme: config.scheme ?? "classic", globalSeed: config.global_seed, taskId: config.task_id };
  return { ...header, repIndex: config.rep_index ?? undefined };
}

/**
 * A manifest needs `records`. `seedLog` is not enough, because a task's repetitions share it and it holds only the
 * latest seed of each path.
 */
function recordsOf(generator: SeedGenerator): SeedRecord[] {
  const { records } = generator as { records?: SeedRecord[] };
  if (Array.isArray(records)) return records;
  throw refusal(
    `this ${generator.constructor.name} has no records property, so the repetition of each seed is unknown.`,
  );
}

function seedsOf(task: TaskSeeds, repIndex: number | undefined): Map<string, number> {
  if (repIndex === undefined) return task.constants;
  const seeds = task.repetitions.get(repIndex) ?? new Map<string, number>();
  task.repetitions.set(repIndex, seeds);
  return seeds;
}

function addTask(tasks: Map<string, TaskSeeds>, generator: SeedGenerator): TaskSeeds {
  const { repIndex, ...header } = headerOf(generator);
  const task = tasks.get(header.taskId) ?? { ...header, constants: new Map(), repetitions: new Map() };
  tasks.set(task.taskId, task);
  if (task.scheme !== header.scheme || task.globalSeed !== header.globalSeed) {
    throw refusal(`task ${describe(task.taskId)} has two global seeds or schemes. Build one manifest for each run.`);
  }
  // A repetition that derived only constant seeds still gets its line.
  seedsOf(task, repIndex);
  return task;
}

function addRecords(task: TaskSeeds, records: SeedRecord[]): void {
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
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * run.deriveSeed("agent");
 * JSON.parse(buildManifest([run])).seeds; // => { agent: 1353160734 }
 * ```
 * @throws A `SeedingError` with the code `invalid-manifest` when a generator has no task or keeps no log, or when two
 * disagree on a seed.
 */
export function buildManifest(generators: Iterable<SeedGenerator>): string {
  if (typeof generators?.[Symbol.iterator] !== "function") {
    throw refusal(`it takes a list of generators, not ${describe(generators)}.`);
  }
  const tasks = new Map<string, TaskSeeds>();
  // A task's repetitions share one log. It is read once, and last, since an iterable may still be deriving seeds.
  const logs = new Map<SeedLog, TaskSeeds>();
  for (const generator of generators) {
    const task = addTask(tasks, generator);
    if (inherits(generator, "records")) logs.set(insidesOf(generator).log, task);
    else addRecords(task, recordsOf(generator));
  }
  for (const [log, task] of logs) addRecords(task, log.records());
  return [...tasks.values()]
    .sort((a, b) => byCodePoint(a.taskId, b.taskId))
    .map(formatTask)
    .join("");
}
