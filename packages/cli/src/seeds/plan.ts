import type { Place } from "@seedpath/audit/internal";
import { DefaultSeedGenerator, type GlobalSeed, type Scheme } from "@seedpath/core";
import { globalSeedToJson, lineFormatter, seedsFormatter } from "@seedpath/core/internal";

export interface Plan {
  globalSeed: GlobalSeed;
  scheme: Scheme;
  taskIds: string[];
  repetitions: number;
  paths: string[];
  constantPaths: string[];
}

// A plan's seeds are kept in one typed array. Each task has its constant seeds, then each repetition's seeds.

const seedsPerTask = (plan: Plan): number => plan.constantPaths.length + plan.repetitions * plan.paths.length;

export const countSeeds = (plan: Plan): number => plan.taskIds.length * seedsPerTask(plan);

export function placeAt(plan: Plan, index: number): Place {
  const { taskIds, paths, constantPaths } = plan;
  const task_id = taskIds[Math.floor(index / seedsPerTask(plan))] as string;
  const offset = (index % seedsPerTask(plan)) - constantPaths.length;
  if (offset < 0) return { task_id, rep_index: null, path: constantPaths.at(offset) as string };
  return { task_id, rep_index: Math.floor(offset / paths.length), path: paths[offset % paths.length] as string };
}

export function deriveAll(plan: Plan, onCount: (count: number) => void): Float64Array {
  const root = new DefaultSeedGenerator({ globalSeed: plan.globalSeed, scheme: plan.scheme, record: false });
  const seeds = new Float64Array(countSeeds(plan));
  let count = 0;
  for (const taskId of plan.taskIds) {
    const task = root.forTask(taskId);
    for (const path of plan.constantPaths) seeds[count++] = task.deriveSeed(path, { perRepetition: false });
    for (let repIndex = 0; repIndex < plan.repetitions; repIndex++) {
      const run = task.forRepetition(repIndex);
      for (const path of plan.paths) seeds[count++] = run.deriveSeed(path);
    }
    onCount(count);
  }
  return seeds;
}

const CHUNK_LENGTH = 2 ** 18;

/** The manifest in the order of the tasks, in pieces large enough to write efficiently. */
export function* manifestChunks(plan: Plan, seeds: Float64Array, onCount: (count: number) => void): Iterable<string> {
  const globalSeed = globalSeedToJson(plan.globalSeed);
  let count = 0;
  let chunk = "";
  const formatSeeds = seedsFormatter(plan.paths);
  const formatConstants = seedsFormatter(plan.constantPaths);
  for (const taskId of plan.taskIds) {
    const formatLine = lineFormatter({ scheme: plan.scheme, globalSeed, taskId }, formatConstants(seeds, count));
    count += plan.constantPaths.length;
    for (let repIndex = 0; repIndex < plan.repetitions; repIndex++) {
      chunk += formatLine(repIndex, formatSeeds(seeds, count));
      count += plan.paths.length;
      if (chunk.length < CHUNK_LENGTH) continue;
      yield chunk;
      chunk = "";
      onCount(count);
    }
  }
  yield chunk;
}
