import fc from "fast-check";
import { Breach, type BrokenLaw, counterexampleOf, type GeneratorFactory, type Inputs, type Law, show } from "./law.js";
import { PLAIN, type SampleLaw, samplerOf } from "./sampler.js";
import { firstFailedVector } from "./scheme-vectors.js";
import { scopingLaws } from "./scoping-laws.js";
import { integerResults, longRuns, seedLaws } from "./seed-laws.js";
import { sensitivityLaws } from "./sensitivity-laws.js";
import { spreadLaws } from "./spread-laws.js";

/** The options of `checkSeedGenerator`. */
export interface GeneratorCheckOptions {
  /** Also require the same seeds as this scheme, by running its test vectors. */
  scheme?: "classic" | "wide" | undefined;
}

/** The result of `checkSeedGenerator`. It is safe for JSON. */
export interface GeneratorCheck {
  ok: boolean;
  /** The names of the laws that held. */
  passed: string[];
  failures: BrokenLaw[];
}

/** Each law gets only a few runs, because a generator may write to a database for each seed. */
const USUAL_RUNS = 20;

const name = fc.string({ unit: fc.constantFrom(..."abcXYZ019 -./\u00e9\u4e2d\u{1f600}"), minLength: 1 });

const inputs: fc.Arbitrary<Inputs> = fc.record({
  globalSeed: fc.integer({ min: 1, max: 2 ** 30 }),
  task: name,
  repetition: fc.nat(1000),
  path: name,
});

function breachOf(factory: GeneratorFactory, { check, runs = USUAL_RUNS }: Law): Omit<BrokenLaw, "law"> | undefined {
  // The check has its own seed and limits, so that neither chance nor the caller's fast-check settings change the
  // verdict.
  const property = fc.property(inputs, (drawn) => check(factory, drawn));
  const { counterexample, errorInstance } = fc.check(property, {
    seed: 1,
    numRuns: runs,
    examples: [],
    endOnFailure: false,
  });
  if (!counterexample) return undefined;
  const message = errorInstance instanceof Breach ? errorInstance.message : `The generator threw ${errorInstance}`;
  return { message, counterexample: { ...counterexample[0] } };
}

function sampleBreachOf(factory: GeneratorFactory, { check }: SampleLaw): Omit<BrokenLaw, "law"> | undefined {
  try {
    check(samplerOf(factory), factory);
    return undefined;
  } catch (error) {
    if (!(error instanceof Breach)) throw error;
    return { message: error.message, counterexample: counterexampleOf(error.derivation ?? PLAIN) };
  }
}

/** `instanceof SeedingError` goes by name and code, so this needs no import of the class. */
function refusal(code: string, message: string): Error {
  return Object.assign(new Error(message), { name: "SeedingError", code });
}

function checkArguments(factory: unknown, options: GeneratorCheckOptions): void {
  if (typeof factory !== "function" || factory.prototype?.deriveSeed) {
    const example = "(globalSeed) => new MyGenerator({ globalSeed })";
    throw refusal("invalid-options", `checkSeedGenerator takes a function such as ${example}.`);
  }
  if (typeof options !== "object" || options === null || Object.keys(options).some((key) => key !== "scheme")) {
    throw refusal("invalid-options", `The one option of checkSeedGenerator is scheme, but it got ${show(options)}.`);
  }
  if (![undefined, "classic", "wide"].includes(options.scheme)) {
    throw refusal("invalid-scheme", `There is no scheme ${show(options.scheme)}. Choose "classic" or "wide".`);
  }
}

/**
 * Checks that a generator follows the laws of `SeedGenerator`, whatever its hash or store. It derives about 20,000
 * made-up seeds, so give it a scratch store. A broken law is reported in the result, never thrown.
 *
 * @example
 * ```ts
 * const { ok, failures } = checkSeedGenerator((globalSeed) => new MyGenerator({ globalSeed }));
 * ```
 * @throws An error only when the factory is no function, or an option is wrong.
 */
export function checkSeedGenerator(factory: GeneratorFactory, options: GeneratorCheckOptions = {}): GeneratorCheck {
  checkArguments(factory, options);
  const passed: string[] = [];
  const failures: BrokenLaw[] = [];
  function record(law: string, breach: Omit<BrokenLaw, "law"> | undefined): void {
    if (breach) failures.push({ law, ...breach });
    else passed.push(law);
  }
  record(integerResults.name, breachOf(factory, integerResults));
  // If the first law fails, the generator gives no valid seeds, and every other law would only report that again.
  if (failures.length === 0) {
    for (const law of seedLaws) record(law.name, breachOf(factory, law));
    for (const law of [longRuns, ...sensitivityLaws, ...spreadLaws]) record(law.name, sampleBreachOf(factory, law));
    for (const law of scopingLaws) record(law.name, breachOf(factory, law));
    if (options.scheme) record("scheme-vectors", firstFailedVector(factory, options.scheme));
  }
  return { ok: failures.length === 0, passed, failures };
}
