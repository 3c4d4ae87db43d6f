import { checkFormat, globalSeedToJson, isRecord, parseSeed } from "./checks.js";
import type { GeneratorContext, GeneratorOptions } from "./context.js";
import { describe, SeedingError } from "./errors.js";
import type { Scheme } from "./schemes.js";

/**
 * A generator's context as JSON, which you can send to another thread, process or machine. It does not include the seed
 * log.
 */
export interface SavedContext {
  format: 1;
  scheme: Scheme | "custom";
  global_seed: number | string | null;
  task_id: string | null;
  rep_index: number | null;
  path_prefix: string;
  record: boolean;
  /** Only for `custom`: the class that can restore it. */
  type?: string;
  /** Only for `custom`: the scheme that the class was built with. */
  base_scheme?: Scheme;
  /**
   * The names of a subclass's own options. Their values are not saved, since they may not be JSON, so you must pass
   * them to `fromJSON` again.
   */
  own_options?: string[];
  /** Present when the seeds depended on more than the options, such as a second argument. `fromJSON` refuses it. */
  restorable?: false;
}

const REQUIRED_KEYS = ["scheme", "global_seed", "task_id", "rep_index", "path_prefix", "record"];

export function saveContext(
  context: GeneratorContext,
  customType: string | undefined,
  ownOptions: string[],
): SavedContext {
  return {
    format: 1,
    scheme: customType === undefined ? context.scheme : "custom",
    global_seed: globalSeedToJson(context.globalSeed),
    task_id: context.taskId ?? null,
    rep_index: context.repIndex ?? null,
    path_prefix: context.pathPrefix,
    record: context.record,
    ...(customType !== undefined && { type: customType, base_scheme: context.scheme }),
    ...(ownOptions.length > 0 && { own_options: ownOptions }),
  };
}

/**
 * This checks only that no field is missing, since a missing one would silently get its default. The constructor checks
 * the values.
 */
export function optionsFromSaved(saved: SavedContext, ownOptions: object): GeneratorOptions {
  if (!isRecord(saved)) {
    throw new SeedingError("invalid-context", `A saved context is the object from toJSON(), not ${describe(saved)}.`);
  }
  checkFormat(saved.format, "saved context");
  const required = saved.scheme === "custom" ? [...REQUIRED_KEYS, "type", "base_scheme"] : REQUIRED_KEYS;
  const missing = required.find((key) => saved[key] === undefined);
  if (missing) throw new SeedingError("invalid-context", `The saved context has no ${missing}.`);
  if (saved.restorable === false) {
    const cause = `The seeds of the saved ${saved.type} depended on more than the options that it passed to super().`;
    const fix =
      "Build the root generator in the same way as the program that saved the context, then scope it with the saved task_id, rep_index and path_prefix.";
    throw new SeedingError("invalid-context", `${cause} ${fix}`);
  }
  const unsupplied = [saved.own_options ?? []].flat().find((key) => Reflect.get(ownOptions, key) === undefined);
  if (unsupplied !== undefined) {
    const fix = `Call fromJSON on its class and pass it again: fromJSON(saved, { ${unsupplied} }).`;
    throw new SeedingError("invalid-context", `The saved generator had the option ${unsupplied}. ${fix}`);
  }
  return {
    ...ownOptions,
    globalSeed: typeof saved.global_seed === "string" ? parseSeed(saved.global_seed) : saved.global_seed,
    scheme: saved.scheme === "custom" ? saved.base_scheme : saved.scheme,
    taskId: saved.task_id ?? undefined,
    repIndex: saved.rep_index ?? undefined,
    pathPrefix: saved.path_prefix,
    record: saved.record,
  };
}

export function checkSameKind(saved: SavedContext, restored: SavedContext): void {
  if (saved.scheme === restored.scheme && saved.type === restored.type) return;
  const kind = ({ scheme, type }: SavedContext): string =>
    type === undefined ? `a ${scheme} generator` : `the custom generator ${type}`;
  const cause = `The context was saved from ${kind(saved)}, and ${kind(restored)} would give other seeds.`;
  throw new SeedingError("invalid-context", `${cause} Call fromJSON on the class that saved it.`);
}
