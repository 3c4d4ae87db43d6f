// JavaScript cannot copy an object's private fields, so scoping builds a subclass again from the options that reached
// `super`. Anything else that the first generator was given, such as a second argument, falls back to its default, and
// that could silently change the seeds.
//
// To detect this, the generator that the user built (the "original") is compared with a second one that is rebuilt from
// the same options (its "twin"). If a public field differs, the original's value is copied to the scoped generators. If
// a seed still differs, deriving it throws an error.
import type { GeneratorContext } from "./context.js";
import { SeedingError } from "./errors.js";
import type { DeriveOptions, SeedGenerator } from "./seed-generator.js";
import { SeedLog } from "./seed-log.js";

/** A default generator's private parts. */
export interface Insides {
  generator: SeedGenerator;
  context: GeneratorContext;
  log: SeedLog;
  enter(context: GeneratorContext, log: SeedLog): void;
  /** Builds the class again from the same options and context. */
  rebuild(): Insides;
  /** Whether the class computes its own seeds. */
  isCustom(): boolean;
  /** Whether rebuilding the class could lose state. If not, the class is not compared with a twin. */
  mayLoseState(): boolean;
}

/** One call of `deriveSeed`, with the context of the generator that got it. */
export interface Request {
  context: Pick<GeneratorContext, "taskId" | "repIndex" | "pathPrefix">;
  name: string;
  options?: DeriveOptions | undefined;
}

export type SeedCheck = (request: Request) => void;

export type ScopingMethod = "forTask" | "forRepetition" | "child";

/**
 * The checks that a scoped copy runs: `seed` before it derives a seed, and `scoping` when an overridden scoping method
 * is called on it.
 */
export interface Checks {
  seed: SeedCheck;
  scoping(method: ScopingMethod): void;
}

/** A made-up request, used when a generator must be compared with its twin before it has had a real call. */
const SAMPLE_REQUEST: Request = { context: { taskId: "seedpath", repIndex: 0, pathPrefix: "" }, name: "check" };

/**
 * A generator may scope itself while it derives a seed. This flag stops those copies from starting comparisons of their
 * own.
 */
let isComparing = false;

export function lostInScoping(className: string, what: string): SeedingError {
  const fix =
    "Take one options object and pass all of it to super(), or override withContext(). A class whose seeds depend on the order of calls must override withContext().";
  return new SeedingError("invalid-subclass", `${className} loses ${what} when it is scoped. ${fix}`);
}

/**
 * Derives a seed for a comparison, without logging it. The generator keeps its own task and repetition if it has them,
 * because its caches may depend on them, and takes only the missing parts from the request.
 */
function outcomeOf({ generator, context: own, log, enter }: Insides, { context, name, options }: Request): unknown {
  const { taskId, pathPrefix } = own.taskId === undefined ? context : own;
  enter({ ...own, taskId, pathPrefix, repIndex: own.repIndex ?? context.repIndex }, new SeedLog());
  try {
    return generator.deriveSeed(name, options);
  } catch {
    // A store may refuse a name. That is no difference, as long as it refuses the twin as well.
    return "refused";
  } finally {
    enter(own, log);
  }
}

function placeAfter({ generator }: Insides, method: ScopingMethod): string {
  try {
    const scoped: object = Reflect.get(generator, method).call(generator, method === "forRepetition" ? 0 : "check");
    return JSON.stringify(["taskId", "repIndex", "pathPrefix"].map((key) => Reflect.get(scoped, key)));
  } catch {
    return "refused";
  }
}

/** The original runs first, so that a store which both share is filled with the right seed and not with the twin's. */
function agree(original: Insides, twin: Insides, trial: (insides: Insides) => unknown): boolean {
  if (isComparing) return true;
  isComparing = true;
  const isSame = Object.is(trial(original), trial(twin));
  isComparing = false;
  return isSame;
}

/** Whether `fromJSON`, which has only the options to go by, would give this generator's seeds. */
export function isRestorable(insides: Insides): boolean {
  if (!insides.isCustom() || !insides.mayLoseState()) return true;
  const { generator } = insides;
  const twin = insides.rebuild();
  const isMissing = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && Reflect.get(twin.generator, key) === undefined;
  // A further argument, such as a table of overrides, may matter for other names than the one that is tried.
  if (generator.constructor.length > 1 && Object.entries(generator).some(isMissing)) return false;
  return agree(insides, twin, (each) => outcomeOf(each, SAMPLE_REQUEST));
}

/** A generator that the user built or changed. Scoped copies take their fields from it and are checked against it. */
export class Original {
  readonly insides: Insides;
  readonly #twin: Insides;
  readonly #fields: { key: string; given: unknown; rebuilt: unknown }[];
  readonly #checkedMethods = new Set<ScopingMethod>();

  constructor(insides: Insides, ancestors: Original[]) {
    const { generator, context, log } = insides;
    this.insides = insides;
    this.#twin = insides.rebuild();
    for (const ancestor of ancestors) ancestor.adopt(this.#twin.generator);
    // Once a generator has derived seeds its fields may be caches, which belong to its own task and repetition.
    const isUnused = context.taskId === undefined || (context.record && log.isEmpty);
    this.#fields = Object.entries(isUnused ? generator : {})
      .map(([key, given]) => ({ key, given, rebuilt: Reflect.get(this.#twin.generator, key) }))
      .filter(({ key, given, rebuilt }) => !Object.is(given, rebuilt) && !(key in Object.getPrototypeOf(generator)));
  }

  /**
   * Copies this generator's fields to a new scoped copy, and returns the checks that the copy must run. A field that
   * the constructor sets differently each time, such as a cache, a serial number or the task's name, is not
   * overwritten.
   */
  adopt(copy: object): Checks {
    const values = this.#fields.map(({ key, given, rebuilt }) => {
      const isHandedOn = Object.is(Reflect.get(copy, key), rebuilt) && Reflect.set(copy, key, given);
      return { key, value: isHandedOn ? given : rebuilt };
    });
    const compare = (trial: (insides: Insides) => unknown): void => {
      for (const { key, value } of values) Reflect.set(this.#twin.generator, key, value);
      if (agree(this.insides, this.#twin, trial)) return;
      throw lostInScoping(copy.constructor.name, "an argument or a field that its seeds depend on");
    };
    const comparesSeeds = this.insides.isCustom() && this.insides.mayLoseState();
    return {
      seed: (request) => {
        if (comparesSeeds) compare((each) => outcomeOf(each, request));
      },
      scoping: (method) => {
        if (isComparing || this.#checkedMethods.has(method)) return;
        if (this.insides.mayLoseState()) compare((each) => placeAfter(each, method));
        this.#checkedMethods.add(method);
      },
    };
  }
}

/** What a subclass's generator hands to the copies that are scoped from it. */
export interface Lineage {
  /** The most recent original comes last, so that its fields overwrite those of the earlier ones. */
  originals: Original[];
  /** The generator's fields as scoping left them. It is `undefined` once the generator is an original itself. */
  fields: Record<string, unknown> | undefined;
}

export function lineageOf(insides: Insides, known: Lineage | undefined): Lineage {
  const isUntouched = ({ fields }: Lineage): boolean =>
    !fields || Object.entries(insides.generator).every(([key, value]) => Object.is(value, fields[key]));
  if (known && (isComparing || isUntouched(known))) return known;
  // During a comparison the generator has a temporary context, so changes that it makes to itself must not be passed on
  // to later copies.
  if (isComparing) return { originals: [], fields: {} };
  const ancestors = known?.originals ?? [];
  return { originals: [...ancestors, new Original(insides, ancestors)], fields: undefined };
}

/**
 * Wraps a subclass's own `deriveSeed` so that the check runs first. The check cannot be left to the default method,
 * which the override may never call.
 */
export function checkAround({ generator, context }: Insides, check: SeedCheck): void {
  const derive = generator.deriveSeed;
  const value = (name: string, options?: DeriveOptions): unknown => {
    check({ context, name, options });
    return derive.call(generator, name, options);
  };
  const isFrozen = !Reflect.defineProperty(generator, "deriveSeed", { value, configurable: true, writable: true });
  if (isFrozen) check(SAMPLE_REQUEST);
}
