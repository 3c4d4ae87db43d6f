import { inspect, isDeepStrictEqual } from "node:util";

/**
 * The part of `SeedGenerator` that is checked. It is written out here, so that this package does not import the code
 * that it tests.
 */
export interface CheckedGenerator {
  readonly globalSeed: unknown;
  readonly seedLog: Record<string, unknown>;
  deriveSeed(name: string, options?: { perRepetition?: boolean }): unknown;
  forTask(taskId: string): CheckedGenerator;
  forRepetition(repIndex: number): CheckedGenerator;
  child?(name: string): CheckedGenerator;
}

/** Builds a root generator. `undefined` asks for a disabled one. */
export type GeneratorFactory = (globalSeed: number | bigint | undefined) => CheckedGenerator;

/** What one seed is derived from. A constant seed has no repetition. */
export interface Derivation {
  globalSeed: number | bigint;
  task: string;
  repetition: number | undefined;
  path: string;
}

/** What a law is tried on. */
export interface Inputs extends Derivation {
  globalSeed: number;
  repetition: number;
}

export interface Law {
  name: string;
  /** Throws a `Breach`. Anything else that it throws came from the generator. */
  check(factory: GeneratorFactory, inputs: Inputs): void;
  /** How many inputs to try, where the usual number is too few or too many. */
  runs?: number;
}

/** A law that the generator breaks. */
export interface BrokenLaw {
  /** Such as `determinism`. */
  law: string;
  /** What the check did, what happened, and what should have happened. */
  message: string;
  /** Simple inputs that break the law. A bigint is given as a string, and so are the numbers of a test vector. */
  counterexample: { globalSeed: number | string; task: string; repetition: number | string | null; path: string };
}

export class Breach extends Error {
  /** The inputs, from a law that chooses its own. */
  readonly derivation: Derivation | undefined;

  constructor(message: string, derivation?: Derivation) {
    super(message);
    this.derivation = derivation;
  }
}

export function counterexampleOf({ globalSeed, task, repetition, path }: Derivation): BrokenLaw["counterexample"] {
  return {
    globalSeed: typeof globalSeed === "bigint" ? String(globalSeed) : globalSeed,
    task,
    repetition: repetition ?? null,
    path,
  };
}

export const CONSTANT = { perRepetition: false } as const;

export const show = (value: unknown): string =>
  inspect(value, { breakLength: Number.POSITIVE_INFINITY, depth: 1, maxStringLength: 80 });

export function demandEqual(actual: unknown, expected: unknown, what: string): void {
  if (!isDeepStrictEqual(actual, expected)) throw new Breach(`${what} is ${show(actual)}, not ${show(expected)}.`);
}

/** By name, because the error may come from another copy of seedpath or another realm. */
export function refusalCode(error: unknown): string | undefined {
  const { name, code } = Object(error);
  return name === "SeedingError" ? String(code) : undefined;
}

/** The generator of one repetition, from a new root. */
export function enter(
  factory: GeneratorFactory,
  { globalSeed, task, repetition }: Omit<Derivation, "path">,
): CheckedGenerator {
  const forTask = factory(globalSeed).forTask(task);
  return repetition === undefined ? forTask : forTask.forRepetition(repetition);
}

/** A seed from a new root that has done nothing else. */
export function seedAlone(factory: GeneratorFactory, derivation: Derivation): unknown {
  const generator = enter(factory, derivation);
  const { path, repetition } = derivation;
  return repetition === undefined ? generator.deriveSeed(path, CONSTANT) : generator.deriveSeed(path);
}

/** The calls of `seedAlone`, to paste into a test. */
export function callsOf({ globalSeed, task, repetition, path }: Derivation): string {
  const derive =
    repetition === undefined
      ? `deriveSeed(${show(path)}, ${show(CONSTANT)})`
      : `forRepetition(${repetition}).deriveSeed(${show(path)})`;
  return `factory(${show(globalSeed)}).forTask(${show(task)}).${derive}`;
}

export function checkSeed(seed: unknown, derivation: Derivation): number {
  if (Number.isSafeInteger(seed) && (seed as number) >= 0) return seed as number;
  const advice =
    typeof Object(seed).then === "function" ? "Derivation is synchronous" : "A seed is an integer from 0 to 2^53 - 1";
  throw new Breach(`${callsOf(derivation)} gave ${show(seed)}. ${advice}.`, derivation);
}
