import { isDeepStrictEqual } from "node:util";
import { type Case, loadCases } from "@seedpath/spec";
import { shorten } from "../text.js";
import { type BrokenLaw, type GeneratorFactory, refusalCode, seedAlone, show } from "./law.js";

type TextInput = { global_seed: string; task: string; repetition: string | null; path: string };

/** The other cases pass values of the wrong type, which say nothing about a generator's seeds. */
const isText = (input: Case["input"]): input is TextInput =>
  Object.values(input).every((field) => field === null || typeof field === "string");

function answerOf(factory: GeneratorFactory, { global_seed, task, repetition, path }: TextInput): object {
  const globalSeed = Number.isSafeInteger(Number(global_seed)) ? Number(global_seed) : BigInt(global_seed);
  const derivation = { globalSeed, task, repetition: repetition === null ? undefined : Number(repetition), path };
  try {
    return { value: String(seedAlone(factory, derivation)) };
  } catch (error) {
    return { error: refusalCode(error) ?? String(error) };
  }
}

/** The first vector of a scheme that the generator fails. The plainest come first. */
export function firstFailedVector(factory: GeneratorFactory, scheme: string): Omit<BrokenLaw, "law"> | undefined {
  for (const { id, rule, hunts, input, expected } of loadCases(scheme)) {
    if (!isText(input)) continue;
    const actual = answerOf(factory, input);
    if (isDeepStrictEqual(actual, expected)) continue;
    const { global_seed, ...rest } = input;
    return {
      message: `${id} (rule ${rule}) gives ${shorten(show(actual), 200)}, not ${show(expected)}. Likely mistake: ${hunts}.`,
      counterexample: { globalSeed: global_seed, ...rest },
    };
  }
  return undefined;
}
