// The law `another-process`. The command runs the second process, and this module gives the seeds to compare.
import {
  type BrokenLaw,
  callsOf,
  counterexampleOf,
  type Derivation,
  type GeneratorFactory,
  seedAlone,
  show,
} from "./law.js";
import { PLAIN } from "./sampler.js";

/** The names have what a locale would change: an I that Turkish lowers differently, an accent and a large number. */
const SAMPLE: Derivation[] = [42, 1234567].flatMap((globalSeed) =>
  ["task_1", "ITEM caf\u00e9"].flatMap((task) =>
    [0, 1000, undefined].flatMap((repetition) =>
      [PLAIN.path, "tools/I/turn/2"].map((path) => ({ globalSeed, task, repetition, path })),
    ),
  ),
);

function outcomeOf(factory: GeneratorFactory, derivation: Derivation): string {
  try {
    return show(seedAlone(factory, derivation));
  } catch (error) {
    return `the error ${error}`;
  }
}

/** The seeds of the sample, derived last to first, which exposes a module that numbers components as they come. */
export function sampleBackwards(factory: GeneratorFactory): string[] {
  return SAMPLE.toReversed()
    .map((derivation) => outcomeOf(factory, derivation))
    .reverse();
}

/** `elsewhere` is what `sampleBackwards` gave in the other process, or why that process gave nothing. */
export function compareWithOtherProcess(
  factory: GeneratorFactory,
  elsewhere: string[] | string,
): BrokenLaw | undefined {
  const law = "another-process";
  if (typeof elsewhere === "string") {
    const message = `The module does not work in a second process, which runs in another folder: ${elsewhere}`;
    return { law, message, counterexample: counterexampleOf(PLAIN) };
  }
  for (const [index, derivation] of SAMPLE.entries()) {
    const here = outcomeOf(factory, derivation);
    if (here === elsewhere[index]) continue;
    const found = `${callsOf(derivation)} gives ${here} here and ${elsewhere[index]} in a second process`;
    const suspects = "the folder, the locale, the process, the order of calls or a value drawn when the module loads";
    const advice = "Keep a scratch store in the folder that SEEDPATH_SCRATCH names, which both processes share.";
    return { law, message: `${found}. Look for ${suspects}. ${advice}`, counterexample: counterexampleOf(derivation) };
  }
  return undefined;
}
