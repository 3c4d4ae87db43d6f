import {
  checkDerivedSeed,
  checkFlag,
  checkOptions,
  checkPath,
  checkRepetition,
  checkTaskId,
  checkWellFormed,
  type GlobalSeed,
  globalSeedToJson,
} from "./checks.js";
import { mayLoseState } from "./class-state.js";
import { CONTEXT_KEYS, contextFromOptions, type GeneratorContext, type GeneratorOptions } from "./context.js";
import { describe, SeedingError } from "./errors.js";
import {
  type Checks,
  checkAround,
  type Insides,
  isRestorable,
  type Lineage,
  lineageOf,
  lostInScoping,
  type ScopingMethod,
  type SeedCheck,
} from "./original.js";
import { checkSameKind, optionsFromSaved, type SavedContext, saveContext } from "./saved-context.js";
import { messageOf, type Scheme, schemes } from "./schemes.js";
import {
  type DerivedSeed,
  type DeriveOptions,
  type GeneratorConfig,
  type OptionalSeed,
  SeedGenerator,
} from "./seed-generator.js";
import { SeedLog, type SeedRecord } from "./seed-log.js";

/** What a seed is computed from. A constant seed has no repetition. */
export type SeedComponents =
  | readonly [globalSeed: GlobalSeed, taskId: string, repIndex: number, path: string]
  | readonly [globalSeed: GlobalSeed, taskId: string, path: string];

const DERIVE_OPTIONS = ["perRepetition"];

/**
 * Gives `buildManifest` access to a generator's private log, so that it reads a log only once however many generators
 * share it.
 */
export let insidesOf: (generator: DefaultSeedGenerator) => Insides;

/**
 * Derives each seed from the global seed, a task, a repetition and a name, with SHA-256. `forTask`, `forRepetition`
 * and `child` give a new generator and leave this one as it is.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * run.deriveSeed("agent"); // => 1353160734
 * run.deriveSeed("agent", { perRepetition: false }); // => 821848963
 * ```
 * @throws A `SeedingError` for a global seed that is not an integer or an unknown option. `deriveSeed` throws one when
 * the generator has no task yet, or no repetition for a seed that needs one.
 */
export class DefaultSeedGenerator<G extends OptionalSeed = OptionalSeed> extends SeedGenerator<G> {
  #context: GeneratorContext;
  /** The options of a subclass that are not part of the context. Scoping needs them to build the subclass again. */
  readonly #ownOptions: object | undefined;
  #lineage: Lineage | undefined;
  #checkSeed: SeedCheck | undefined;
  #checks: Checks[] | undefined;
  #log = new SeedLog();
  #repetitionHead: string | undefined;
  #constantHead: string | undefined;

  static {
    insidesOf = (generator) => generator.#insides();
  }

  /** Without an argument, seeding is disabled. */
  constructor(options: GeneratorOptions<G> = { globalSeed: undefined as G }) {
    super();
    this.#context = contextFromOptions(options);
    if (new.target === DefaultSeedGenerator) {
      checkOptions(options, CONTEXT_KEYS, "DefaultSeedGenerator");
    } else {
      const { globalSeed, scheme, taskId, repIndex, pathPrefix, record, ...ownOptions } = options;
      this.#ownOptions = ownOptions;
    }
  }

  /** Restores what `toJSON` saved, with an empty log. A subclass's own options go in the second argument. */
  static fromJSON<T extends DefaultSeedGenerator>(
    this: new (
      options: never,
    ) => T,
    saved: SavedContext,
    ownOptions: object = {},
  ): T {
    const restored = new this(optionsFromSaved(saved, ownOptions) as never);
    checkSameKind(saved, restored.toJSON());
    if (restored.#buildsItself()) {
      const cause = `${restored.constructor.name} overrides withContext, so options alone cannot build it.`;
      const fix =
        "Build the root generator in the same way as the program that saved the context, then scope it with the saved task_id, rep_index and path_prefix.";
      throw new SeedingError("invalid-context", `${cause} ${fix}`);
    }
    return restored;
  }

  get globalSeed(): GlobalSeed | undefined {
    return this.#context.globalSeed;
  }

  /** The generator's scheme, or `custom` when a subclass overrides `computeSeed` or `deriveSeed`. */
  get scheme(): Scheme | "custom" {
    const { computeSeed, deriveSeed } = DefaultSeedGenerator.prototype;
    return this.computeSeed === computeSeed && this.deriveSeed === deriveSeed ? this.#context.scheme : "custom";
  }

  /** The task as text, once `forTask` has set it. */
  get taskId(): string | undefined {
    return this.#context.taskId;
  }

  /** The repetition, once `forRepetition` has set it. */
  get repIndex(): number | undefined {
    return this.#context.repIndex;
  }

  /** The prefix that `child` has added. It goes before every name. */
  get pathPrefix(): string {
    return this.#context.pathPrefix;
  }

  get seedLog(): Record<string, number> {
    return this.#log.latest();
  }

  /** Every distinct derivation in this task. Unlike `seedLog`, it keeps each repetition's seeds. */
  get records(): SeedRecord[] {
    return this.#log.records();
  }

  deriveSeed(name: string, options?: DeriveOptions): DerivedSeed<G> {
    const { globalSeed, taskId, record } = this.#context;
    if (globalSeed === undefined) return undefined as DerivedSeed<G>;
    const path = this.#fullPath(name);
    const perRepetition = options === undefined || isPerRepetition(options);
    const repIndex = perRepetition ? this.#context.repIndex : undefined;
    if (taskId === undefined) {
      throw new SeedingError("missing-task", `The seed of ${describe(path)} needs a task. Call forTask(id) first.`);
    }
    if (perRepetition && repIndex === undefined) {
      const fix = "Call forRepetition(index) first, or pass { perRepetition: false } for a constant seed.";
      throw new SeedingError("missing-repetition", `The seed of ${describe(path)} needs a repetition. ${fix}`);
    }
    let seed: number;
    if (this.computeSeed === DefaultSeedGenerator.prototype.computeSeed) {
      const rules = schemes[this.#context.scheme];
      seed = rules.seed(this.#head(taskId, repIndex) + rules.tail(path));
    } else {
      const components: SeedComponents =
        repIndex === undefined ? [globalSeed, taskId, path] : [globalSeed, taskId, repIndex, path];
      this.#checkSeed?.({ context: this.#context, name, options });
      seed = checkDerivedSeed(this.computeSeed(path, components), path);
    }
    if (record) this.#log.append({ path, repIndex, seed });
    return seed as DerivedSeed<G>;
  }

  forTask(taskId: string | number | bigint): this {
    return this.#scoped(
      "forTask",
      { ...this.#context, taskId: checkTaskId(taskId), repIndex: undefined, pathPrefix: "" },
      new SeedLog(),
    );
  }

  forRepetition(repIndex: number): this {
    return this.#scoped("forRepetition", { ...this.#context, repIndex: checkRepetition(repIndex) }, this.#log);
  }

  /** Returns a generator whose paths start with `name/`. It shares this generator's seed log. */
  child(name: string): this {
    return this.#scoped("child", { ...this.#context, pathPrefix: this.#fullPath(name) }, this.#log);
  }

  /**
   * Describes this generator in MASEval's format. `seeds` has only the seeds of this repetition and the constant seeds.
   */
  override gatherConfig(): GeneratorConfig {
    const { globalSeed, taskId, repIndex } = this.#context;
    return {
      type: this.constructor.name,
      gathered_at: new Date().toISOString(),
      seeds: this.#log.latestIn(repIndex),
      global_seed: globalSeedToJson(globalSeed),
      task_id: taskId ?? null,
      rep_index: repIndex ?? null,
      ...(this.scheme !== "classic" && { scheme: this.scheme }),
    };
  }

  /**
   * Saves the context, so that `fromJSON` can restore it in another thread, process or machine. The seed log is not
   * saved.
   */
  toJSON(): SavedContext {
    const customType = this.scheme === "custom" ? this.constructor.name : undefined;
    const given = Object.entries(this.#ownOptions ?? {}).filter(([, value]) => value !== undefined);
    const saved = saveContext(
      this.#context,
      customType,
      given.map(([name]) => name),
    );
    const originals = this.#lineage?.originals.map(({ insides }) => insides) ?? [this.#insides()];
    return this.#buildsItself() || originals.every(isRestorable) ? saved : { ...saved, restorable: false };
  }

  /** Override this to use another hash or a store. It must give an integer from 0 to 2^53 - 1, synchronously. */
  protected computeSeed(_fullPath: string, components: SeedComponents): number {
    const parts = components.map((part) => checkWellFormed(String(part), "component"));
    if (parts.length !== 3 && parts.length !== 4) {
      const fix = "Pass [global, task, rep, path] or [global, task, path].";
      throw new SeedingError("invalid-subclass", `computeSeed got ${parts.length} components. ${fix}`);
    }
    const path = parts.pop() as string;
    const [globalSeed, taskId, repIndex] = parts as [string, string, string?];
    const { scheme } = this.#context;
    return schemes[scheme].seed(messageOf(scheme, globalSeed, taskId, repIndex, path));
  }

  /**
   * Scoping calls this to build the class again from its original options and a new context. Override it when your
   * constructor takes anything other than one options object, and pass `context` on to `super`. The seed log is
   * attached afterwards. The generator that an override returns is trusted: its seeds are not compared with those of
   * the first generator.
   */
  protected withContext(context: GeneratorContext): DefaultSeedGenerator {
    const Class = this.constructor as new (options: GeneratorOptions) => DefaultSeedGenerator;
    return new Class(this.#ownOptions ? { ...this.#ownOptions, ...context } : context);
  }

  #scoped(method: ScopingMethod, context: GeneratorContext, log: SeedLog): this {
    if (this.#checks && this[method] !== DefaultSeedGenerator.prototype[method])
      for (const { scoping } of this.#checks) scoping(method);
    const scoped = this.withContext(context) as this;
    if (this.#ownOptions) {
      this.#checkContextKept(scoped, context);
      if (!this.#buildsItself()) this.#handOn(scoped);
    }
    scoped.#log = log;
    return scoped;
  }

  #buildsItself(): boolean {
    return this.withContext !== DefaultSeedGenerator.prototype.withContext;
  }

  #handOn(scoped: this): void {
    this.#lineage = lineageOf(this.#insides(), this.#lineage);
    const { originals } = this.#lineage;
    const checks = originals.map((original) => original.adopt(scoped));
    const check: SeedCheck = (request) => {
      for (const { seed } of checks) seed(request);
    };
    scoped.#checks = checks;
    if (scoped.deriveSeed === DefaultSeedGenerator.prototype.deriveSeed) scoped.#checkSeed = check;
    else checkAround(scoped.#insides(), check);
    scoped.#lineage = { originals, fields: { ...(scoped as object) } };
  }

  #insides(): Insides {
    return {
      generator: this,
      context: this.#context,
      log: this.#log,
      enter: (context, log) => {
        this.#context = context;
        this.#log = log;
        this.#repetitionHead = undefined;
        this.#constantHead = undefined;
      },
      rebuild: () => this.withContext(this.#context).#insides(),
      isCustom: () => this.scheme === "custom",
      mayLoseState: () => mayLoseState(this, DefaultSeedGenerator, this.#ownOptions ?? {}),
    };
  }

  #checkContextKept(scoped: this, context: GeneratorContext): void {
    const sameClass = scoped.constructor === this.constructor;
    const lost = sameClass ? CONTEXT_KEYS.find((key) => scoped.#context[key] !== context[key]) : "its class";
    if (lost !== undefined) throw lostInScoping(this.constructor.name, lost);
  }

  #fullPath(name: string): string {
    const { pathPrefix } = this.#context;
    return pathPrefix === "" ? checkPath(name) : `${pathPrefix}/${checkPath(name)}`;
  }

  #head(taskId: string, repIndex: number | undefined): string {
    const { scheme, globalSeed } = this.#context;
    if (repIndex === undefined) {
      this.#constantHead ??= schemes[scheme].head(String(globalSeed), taskId, undefined);
      return this.#constantHead;
    }
    this.#repetitionHead ??= schemes[scheme].head(String(globalSeed), taskId, String(repIndex));
    return this.#repetitionHead;
  }
}

// Node, Bun and Deno print an object through this method. Without it, they would show none of the private context.
Object.defineProperty(DefaultSeedGenerator.prototype, Symbol.for("nodejs.util.inspect.custom"), {
  writable: true,
  configurable: true,
  value(this: DefaultSeedGenerator, depth: number, options: object, inspect: (...args: object[]) => string): string {
    if (depth < 0) return `[${this.constructor.name}]`;
    const { globalSeed, scheme, taskId, repIndex, pathPrefix } = this;
    const scope = Object.entries({ taskId, repIndex, pathPrefix: pathPrefix || undefined });
    const shown = Object.fromEntries([...scope.filter(([, value]) => value !== undefined), ...Object.entries(this)]);
    return `${this.constructor.name} ${inspect({ globalSeed, scheme, ...shown }, { ...options, depth })}`;
  },
});

function isPerRepetition(options: DeriveOptions): boolean {
  checkOptions(options, DERIVE_OPTIONS, "deriveSeed");
  return options.perRepetition === undefined || checkFlag(options.perRepetition, "perRepetition");
}
