// What a test must be given, worked out without the package under test.
import { DefaultSeedGenerator } from "@seedpath/core";
import { defaultRng } from "@seedpath/random";

/** What `valuesOf` must record for a task. */
export function valuesOfTask(task, { globalSeed = 0, repetition = 0, scheme = "classic" } = {}) {
  const seeds = new DefaultSeedGenerator({ globalSeed, scheme }).forTask(task).forRepetition(repetition);
  const draw = defaultRng(seeds.deriveSeed("rng")).random();
  return { seed: seeds.deriveSeed("seed"), named: seeds.deriveSeed("agent"), draw };
}

export const taskOf = (parts) => parts.map((part) => `${Buffer.byteLength(part)}:${part},`).join("");

export const valuesOfName = (parts, options?) => valuesOfTask(taskOf(parts), options);
