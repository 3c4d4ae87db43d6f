import { checkDerivedSeed, type GlobalSeed, globalSeedToJson } from "./checks.js";
import type { Scheme } from "./schemes.js";

/** A global seed, or the lack of one, which disables seeding. */
export type OptionalSeed = GlobalSeed | null | undefined;

/** `number` for a generator that is known to have a global seed, and possibly `undefined` for any other. */
export type DerivedSeed<G extends OptionalSeed> = G extends GlobalSeed ? number : undefined;

/** The options of `deriveSeed`. */
export interface DeriveOptions {
  /** False gives a constant seed: the same in every repetition of the task. The default is true. */
  perRepetition?: boolean | undefined;
}

/** What `gatherConfig` returns. It has the same keys as in MASEval, and can be written as JSON. */
export interface GeneratorConfig {
  type: string;
  gathered_at: string;
  seeds: Record<string, number>;
  /** The global seed. It is a decimal string when a JSON number would be rounded. */
  global_seed: number | string | null;
  task_id?: string | null;
  rep_index?: number | null;
  /** Absent for `classic`, as in MASEval. */
  scheme?: Scheme | "custom";
}

/**
 * The base class of all generators. Every seedpath package accepts any generator that extends it. Test your own
 * subclass with `checkSeedGenerator`.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * const seedOfJudge = (seeds: SeedGenerator) => seeds.deriveSeed("judge");
 * seedOfJudge(run) === run.deriveSeed("judge"); // => true
 * ```
 */
export abstract class SeedGenerator<G extends OptionalSeed = OptionalSeed> {
  /** `undefined` when seeding is disabled. */
  abstract readonly globalSeed: GlobalSeed | undefined;

  /** A copy of the latest seed of each path that was derived in this task. */
  abstract readonly seedLog: Record<string, number>;

  /** The seed of a named component, or `undefined` when seeding is disabled. */
  abstract deriveSeed(name: string, options?: DeriveOptions): DerivedSeed<G>;

  /** A generator for one task, without a repetition and with a fresh log. */
  abstract forTask(taskId: string | number | bigint): SeedGenerator<G>;

  /** A generator for one repetition of this task, counted from 0. It shares this one's log. */
  abstract forRepetition(repIndex: number): SeedGenerator<G>;

  /** A record of this generator and its seeds, to store beside results. */
  gatherConfig(): GeneratorConfig {
    return {
      type: this.constructor.name,
      gathered_at: new Date().toISOString(),
      seeds: this.seedLog,
      global_seed: globalSeedToJson(this.globalSeed),
      scheme: "custom",
    };
  }
}

/**
 * Derives a seed from any generator and checks it. A generator that has a global seed but returns `undefined` is
 * treated as broken, not as disabled.
 */
export function deriveChecked(generator: SeedGenerator, path: string, options: DeriveOptions): number | undefined {
  const seed = generator.deriveSeed(path, options);
  const disabled = seed === undefined && (generator.globalSeed ?? undefined) === undefined;
  return disabled ? undefined : checkDerivedSeed(seed, path);
}
