// `testSeeds`, on which the adapters for test runners are built, both ours and your own.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkFlag, checkOptions, describe, isIndex, isRecord } from "@seedpath/core/internal";
import { type SeedFixtures, startAttempt } from "./attempt.js";
import { fileInProject } from "./identity.js";
import { control, type MathRandomMode, type Owner, release } from "./math-random.js";
import { formatReport } from "./report.js";
import { type DefaultSeeds, type Environment, type FixtureOptions, openRun } from "./run.js";
import { chooseShell, shellVariables } from "./shell.js";

/** The options of `withSeeds`. */
export interface AdapterOptions<S extends SeedGenerator = DefaultSeeds> extends FixtureOptions<S> {
  /**
   * While a test's body runs, `seed` makes `Math.random` draw from a random stream of that test, and `forbid` makes it
   * throw.
   */
  mathRandom?: MathRandomMode | undefined;
}

/** What `testSeeds` needs to know of a test. */
export interface TestSeedsOptions<S extends SeedGenerator = DefaultSeeds> extends AdapterOptions<S> {
  /** The test file's full path or `file:` URL. */
  file: string;
  /**
   * The titles of the test's suites from the outermost in, then its own. If you pass a function, it is called only when
   * the test uses its own seeds. It can therefore throw for an unknown or duplicate name without affecting a test that
   * uses only `forCase`.
   */
  titles: readonly string[] | (() => readonly string[]);
  /** The index of this repeat, counted from 0. A retry has the same index. `SEEDPATH_REPETITION` overrides it. */
  repetition?: number | undefined;
  /** Whether the runner may run other tests beside this one. `mathRandom: "seed"` then refuses every call. */
  concurrent?: boolean | undefined;
  /** Where `SEEDPATH_SEED` and the other variables are read. The default is `process.env`, at each call. */
  env?: Environment | undefined;
}

/** One execution of a test: its fixtures, and what an adapter needs to run it and to report its failure. */
export interface TestSeeds<S extends SeedGenerator = DefaultSeeds> extends SeedFixtures<S> {
  /** The four fixtures alone, to hand to the test. Each is derived when it is first read. */
  readonly fixtures: SeedFixtures<S>;
  /**
   * Returns the text to print when the test fails. Pass the words of a command that runs the test alone; they are
   * quoted for you.
   */
  readonly report: (command: readonly string[]) => string;
  /**
   * Calls the test's body and returns its result. The option `mathRandom` applies until the body returns or its promise
   * settles. For a body that takes a callback, pass `"end"`, and call `end` when it is done.
   */
  readonly run: <T>(body: () => T, until?: "return" | "end") => T;
  /** Says that the runner no longer waits for the body, as after a timeout. It may be called more than once. */
  readonly end: () => void;
}

function checkWords(value: unknown, what: string, example: string): readonly string[] {
  if (Array.isArray(value) && value.length > 0 && [...value].every((word) => typeof word === "string"))
    return [...value];
  const fix = `Pass a list of one or more strings, such as ${example}.`;
  throw new SeedingError("invalid-options", `The ${what} is ${describe(value)}. ${fix}`);
}

const checkTitles = (value: unknown): readonly string[] => checkWords(value, "option titles", '["suite", "test"]');

function checkMode(value: unknown): MathRandomMode | undefined {
  if (value === undefined || value === "seed" || value === "forbid") return value;
  throw new SeedingError("invalid-options", `The option mathRandom is ${describe(value)}. Pass "seed" or "forbid".`);
}

function nameOf(titles: () => readonly string[]): string {
  try {
    return `the test ${JSON.stringify(titles().join(" > "))}`;
  } catch {
    // The name goes into a message about another problem, which an error about the name must not replace.
    return "a test";
  }
}

/**
 * Returns the fixtures for one execution of a test, with the same values as our adapters give. Call it again for a
 * retry.
 *
 * @example
 * const { seed, rng, report } = testSeeds({ file: import.meta.url, titles: ["shop", "refunds"] });
 * @throws SeedingError for a bad option, or a bad value in one of the environment variables.
 */
export function testSeeds<S extends SeedGenerator = DefaultSeeds>(options: TestSeedsOptions<S>): TestSeeds<S> {
  checkOptions(options, ["file", "titles", "repetition", "concurrent", "env", "generator", "mathRandom"], "testSeeds");
  const { file, titles: given, repetition = 0, concurrent = false, env, generator } = options;
  const listed = typeof given === "function" ? undefined : checkTitles(given);
  const titles = (): readonly string[] => listed ?? checkTitles((given as () => unknown)());
  checkFlag(concurrent, "concurrent");
  if (env !== undefined && !isRecord(env)) {
    throw new SeedingError(
      "invalid-options",
      `The option env is ${describe(env)}. Pass an object such as process.env.`,
    );
  }
  if (!isIndex(repetition)) {
    throw new SeedingError("invalid-repetition", `The option repetition is ${describe(repetition)}. Count from 0.`);
  }
  const mode = checkMode(options.mathRandom);
  const shell = chooseShell(env);
  const attempt = startAttempt(openRun("testSeeds", { generator }, env), {
    file: fileInProject(file, "The option file of testSeeds"),
    titles,
    repeat: repetition,
  });
  const owner: Owner | undefined = mode && { mode, concurrent, name: () => nameOf(titles), draw: attempt.drawAmbient };
  const fixtures = attempt.fixtures as SeedFixtures<S>;
  const members: Omit<TestSeeds<S>, keyof SeedFixtures> = {
    fixtures,
    report(command) {
      const words = [...checkWords(command, "replay command", '["node", "shop.test.js"]')];
      return formatReport({ ...attempt.usage, command: words, shell, controlsMathRandom: mode !== undefined });
    },
    run: (body, until = "return") => (owner ? control(owner, body, until) : body()),
    end: () => owner && release(owner),
  };
  return Object.defineProperties(members, Object.getOwnPropertyDescriptors(fixtures)) as TestSeeds<S>;
}

/** What our adapters call for each execution of a test. */
export type StartTest = (
  test: Pick<TestSeedsOptions, "file" | "titles" | "repetition" | "concurrent">,
) => TestSeeds<SeedGenerator>;

/** Checks the options and reads the environment now, so that a test which changes it cannot change another's seeds. */
export function testStarter(options: AdapterOptions<SeedGenerator>): StartTest {
  checkOptions(options, ["generator", "mathRandom"], "withSeeds");
  const env = {
    SEEDPATH_SEED: process.env.SEEDPATH_SEED,
    SEEDPATH_REPETITION: process.env.SEEDPATH_REPETITION,
    ...shellVariables(),
  };
  const { root } = openRun("withSeeds", { generator: options.generator }, env);
  const mathRandom = checkMode(options.mathRandom);
  return (test) => testSeeds({ ...test, env, generator: () => root, mathRandom });
}
