import { Breach, type CheckedGenerator, CONSTANT, callsOf, type Derivation, type GeneratorFactory } from "./law.js";

/** Gives the seed of a derivation. What the generator throws becomes a `Breach` that names the derivation. */
export type Sampler = (derivation: Derivation) => number;

/** A law that brings its own inputs, and compares the seeds of many. */
export interface SampleLaw {
  name: string;
  check(seedOf: Sampler, factory: GeneratorFactory): void;
}

export const PLAIN: Derivation = { globalSeed: 42, task: "task_1", repetition: 0, path: "agents/solver" };

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** A generator, and those that were scoped from it by their task or repetition. */
interface Scope {
  generator: CheckedGenerator;
  inner: Map<unknown, Scope>;
}

function scopeIn(scopes: Map<unknown, Scope>, key: unknown, build: () => CheckedGenerator): Scope {
  if (!scopes.has(key)) scopes.set(key, { generator: build(), inner: new Map() });
  return scopes.get(key) as Scope;
}

/** Generators are built once and used again, as in a real run. Building a root may open a database. */
export function samplerOf(factory: GeneratorFactory): Sampler {
  const roots = new Map<unknown, Scope>();
  return (derivation) => {
    const { globalSeed, task, repetition, path } = derivation;
    try {
      const root = scopeIn(roots, globalSeed, () => factory(globalSeed));
      const { generator, inner } = scopeIn(root.inner, task, () => root.generator.forTask(task));
      if (repetition === undefined) return generator.deriveSeed(path, CONSTANT) as number;
      return scopeIn(inner, repetition, () => generator.forRepetition(repetition)).generator.deriveSeed(path) as number;
    } catch (error) {
      throw new Breach(`The generator threw ${error} in ${callsOf(derivation)}.`, derivation);
    }
  };
}
