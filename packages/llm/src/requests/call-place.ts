// Which task, repetition and name a call belongs to. Rules calls-2 and calls-3 define it.
import { type Scheme, type SeedGenerator, SeedingError } from "@seedpath/core";
import { configOf, describe, isIndex } from "@seedpath/core/internal";

/** What the `Seedpath-` headers of one call say. */
export interface Overrides {
  task?: string;
  repetition?: number;
  name?: string;
}

/** The settings that a generator reports. A custom generator may have a task without reporting it. */
export interface Scope {
  generator: SeedGenerator;
  scheme: Scheme | "custom";
  globalSeed: number | string | null;
  /** Whether the generator reports its task and repetition. If it does, a missing value means that it has none. */
  isTold: boolean;
  task: string | undefined;
  repetition: number | undefined;
  prefix: string;
}

export const isOurHeader = (name: string): boolean => /^seedpath-/i.test(name);

function invalidHeader(header: string, value: string, advice: string): SeedingError {
  return new SeedingError("invalid-header", `The header ${header} is ${describe(value)}. ${advice}`);
}

/**
 * Only ASCII is accepted. Languages encode other characters in headers differently, which would give different seeds.
 */
function readText(header: string, value: string): string {
  if (value === "") throw invalidHeader(header, value, "Give it a value, or leave it out.");
  try {
    if (/^[ -~]+$/.test(value)) return decodeURIComponent(value);
  } catch {
    // A malformed escape gets the same error as a character that was not escaped.
  }
  throw invalidHeader(header, value, "Percent-encode its UTF-8, as encodeURIComponent does.");
}

function readIndex(header: string, value: string): number {
  if (/^(0|[1-9][0-9]*)$/.test(value) && isIndex(Number(value))) return Number(value);
  throw invalidHeader(header, value, "Write an integer from 0 up.");
}

/** `headers` has its names in lower case. */
export function readOverrides(headers: ReadonlyMap<string, string>): Overrides {
  const overrides: Overrides = {};
  for (const [name, value] of headers) {
    if (name === "seedpath-task") overrides.task = readText("Seedpath-Task", value);
    else if (name === "seedpath-name") overrides.name = readText("Seedpath-Name", value);
    else if (name === "seedpath-repetition") overrides.repetition = readIndex("Seedpath-Repetition", value);
    else if (isOurHeader(name)) {
      const known = "The headers are Seedpath-Task, Seedpath-Repetition and Seedpath-Name.";
      throw new SeedingError("invalid-header", `There is no header ${describe(name)}. ${known}`);
    }
  }
  return overrides;
}

export function scopeOf(generator: SeedGenerator): Scope {
  const config = configOf(generator);
  const { scheme = "classic", global_seed, task_id, rep_index } = config;
  const prefix: unknown = Reflect.get(generator, "pathPrefix");
  return {
    generator,
    scheme,
    globalSeed: global_seed,
    isTold: "task_id" in config && "rep_index" in config,
    task: task_id ?? undefined,
    repetition: rep_index ?? undefined,
    prefix: typeof prefix === "string" ? prefix : "",
  };
}

/** If a generator can derive a per-repetition seed, it has a repetition, even if it does not report which. */
function checkHasNoRepetition({ generator }: Scope, name: string): void {
  try {
    if (generator.deriveSeed(name) === undefined) return;
  } catch {
    return;
  }
  const cause = `This ${generator.constructor.name} has a repetition but does not report its index, so the repetition would be lost when the call is given another task.`;
  const advice = "Give task_id and rep_index in its gatherConfig(), or send the header Seedpath-Repetition.";
  throw new SeedingError("missing-repetition", `${cause} ${advice}`);
}

/**
 * The scope of one call. It stays within the generator's own task where it can, so that the call's seed is in that
 * generator's log and in its manifest. `forTask` drops a generator's prefix, so the prefix is then put before the name.
 */
export function narrow(
  scope: Scope,
  task: string | undefined,
  repetition: number | undefined,
  name: string,
): Pick<Scope, "generator" | "task" | "repetition"> & { name: string } {
  const isOwnTask = task === undefined || task === scope.task;
  if (!isOwnTask && !scope.isTold && (repetition ?? scope.repetition) === undefined) checkHasNoRepetition(scope, name);
  const index = repetition ?? scope.repetition ?? (task === undefined ? undefined : 0);
  const forTask = isOwnTask ? scope.generator : scope.generator.forTask(task);
  const isScoped = index === undefined || (isOwnTask && index === scope.repetition);
  return {
    generator: isScoped ? forTask : forTask.forRepetition(index),
    task: task ?? scope.task,
    repetition: index,
    name: isOwnTask ? name : withPrefix(scope, name),
  };
}

export const withPrefix = ({ prefix }: Scope, name: string): string => (prefix === "" ? name : `${prefix}/${name}`);
