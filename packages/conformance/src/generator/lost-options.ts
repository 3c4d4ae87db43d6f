// Detects an option that scoping resets to its default. A root generator has no task and so gives no seed to compare,
// which means that the check has to look inside the generator.
import { isDeepStrictEqual } from "node:util";
import { Breach, type CheckedGenerator, enter, type GeneratorFactory, type Inputs, show } from "./law.js";

const FIX =
  "Pass the whole options object to super(), override withContext(), or pass the option on to scoped generators.";

/** These probes go outside the contract, so a generator that refuses them has broken nothing. */
function attempt(probe: () => unknown): unknown {
  try {
    return probe();
  } catch {
    return undefined;
  }
}

/**
 * Reads a value from the root and from scoped generators. It returns both if scoping replaces the root's value with one
 * that is the same in every task and repetition.
 */
function replacedByScoping(
  factory: GeneratorFactory,
  inputs: Inputs,
  read: (generator: CheckedGenerator) => unknown,
): { inRoot: unknown; scoped: unknown } | undefined {
  const inRoot = read(factory(inputs.globalSeed));
  const scoped = read(enter(factory, inputs));
  if (inRoot === undefined || isDeepStrictEqual(inRoot, scoped)) return undefined;
  const elsewhere = [undefined, inputs.repetition + 1].map((repetition) =>
    read(enter(factory, { ...inputs, task: `${inputs.task}2`, repetition })),
  );
  return elsewhere.every((reading) => isDeepStrictEqual(reading, scoped)) ? { inRoot, scoped } : undefined;
}

/** A field counts only when putting its value back changes the seed, so flags and statistics do not. */
function demandFieldsKept(factory: GeneratorFactory, inputs: Inputs): void {
  for (const field of Object.keys(factory(inputs.globalSeed))) {
    const replaced = replacedByScoping(factory, inputs, (generator) => Reflect.get(generator, field));
    if (!replaced) continue;
    const run = enter(factory, inputs);
    const restored = enter(factory, inputs);
    const seed = attempt(() =>
      Reflect.set(restored, field, replaced.inRoot) ? restored.deriveSeed(inputs.path) : undefined,
    );
    if (seed === undefined || seed === run.deriveSeed(inputs.path)) continue;
    const change = `from ${show(replaced.inRoot)} to ${show(replaced.scoped)}`;
    throw new Breach(`Scoping changes the field ${field} ${change}, and with it the seeds. ${FIX}`);
  }
}

/** Sees an option in a private field or a closure too, in a subclass of `DefaultSeedGenerator`. */
function demandComputeSeedKept(factory: GeneratorFactory, inputs: Inputs): void {
  const { globalSeed, task, repetition, path } = inputs;
  const replaced = replacedByScoping(factory, inputs, (generator) =>
    attempt(() => Reflect.get(generator, "computeSeed").call(generator, path, [globalSeed, task, repetition, path])),
  );
  if (replaced?.scoped === undefined) return;
  const change = `${show(replaced.inRoot)} before scoping and ${show(replaced.scoped)} after`;
  throw new Breach(`For the same arguments computeSeed gives ${change}, so an option was lost. ${FIX}`);
}

export function demandOptionsKept(factory: GeneratorFactory, inputs: Inputs): void {
  demandFieldsKept(factory, inputs);
  demandComputeSeedKept(factory, inputs);
}
