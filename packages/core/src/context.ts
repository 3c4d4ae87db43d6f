import {
  checkFlag,
  checkGlobalSeed,
  checkPath,
  checkRepetition,
  checkTaskId,
  type GlobalSeed,
  isRecord,
} from "./checks.js";
import { describe, SeedingError } from "./errors.js";
import { checkScheme, type Scheme } from "./schemes.js";
import type { OptionalSeed } from "./seed-generator.js";

/** The options of `DefaultSeedGenerator`. */
export interface GeneratorOptions<G extends OptionalSeed = OptionalSeed> {
  /** `undefined` or `null` disables seeding. The key must still be present, so that a typo cannot disable seeding. */
  globalSeed: G;
  /** The default is `classic`. */
  scheme?: Scheme | undefined;
  taskId?: string | number | bigint | undefined;
  repIndex?: number | undefined;
  pathPrefix?: string | undefined;
  /** Pass false to turn off the seed log, which would grow without limit in an endless run. The default is true. */
  record?: boolean | undefined;
}

/** The whole state of a generator, apart from its seed log. */
export interface GeneratorContext {
  readonly globalSeed: GlobalSeed | undefined;
  readonly scheme: Scheme;
  readonly taskId: string | undefined;
  readonly repIndex: number | undefined;
  readonly pathPrefix: string;
  readonly record: boolean;
}

export const CONTEXT_KEYS = ["globalSeed", "scheme", "taskId", "repIndex", "pathPrefix", "record"] as const;

export function contextFromOptions(options: GeneratorOptions): GeneratorContext {
  if (!isRecord(options) || !("globalSeed" in options)) {
    const got = isRecord(options) ? `an object with the keys [${Object.keys(options).join(", ")}]` : describe(options);
    const fix = "Pass { globalSeed: 42 }, or { globalSeed: undefined } to disable seeding.";
    throw new SeedingError("invalid-options", `The generator needs the option globalSeed, and got ${got}. ${fix}`);
  }
  const { globalSeed, scheme = "classic", taskId, repIndex, pathPrefix = "", record = true } = options;
  return {
    globalSeed: globalSeed === undefined || globalSeed === null ? undefined : checkGlobalSeed(globalSeed),
    scheme: checkScheme(scheme),
    taskId: taskId === undefined ? undefined : checkTaskId(taskId),
    repIndex: repIndex === undefined ? undefined : checkRepetition(repIndex),
    pathPrefix: checkPath(pathPrefix),
    record: checkFlag(record, "record"),
  };
}
