import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import { seedOnce } from "./bases.js";
import type { AnyFunction } from "./outcome.js";
import { MOCHA_FLAGS, namePattern, nodeFlags, pathArgument, pickFlags, runnerFlags } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { type AdapterOptions, type StartTest, type TestSeeds, testStarter } from "./test-seeds.js";
import { TitleCounts } from "./twins.js";

/** The methods with which Mocha changes a test's settings. */
export interface MochaSettings {
  timeout(time: number | string): this;
  slow(time: number | string): this;
  retries(count: number): this;
}

/** The `this` of a test's body. */
export type MochaContext = MochaSettings & { skip(): never } & Record<string, unknown>;

/** The ways to declare a seeded test. */
export type MochaDeclare<Fixtures> = (
  title: string,
  body?: (this: MochaContext, fixtures: Fixtures, done: (error?: unknown) => void) => unknown,
) => MochaSettings;

/** Mocha's `it`, whose body takes the fixtures first, and then `done` if it needs it. */
export type MochaTest<Fixtures> = MochaDeclare<Fixtures> & Record<"only" | "skip", MochaDeclare<Fixtures>>;

interface Suite {
  parent?: Suite | undefined;
}

/** The little that the adapter needs of Mocha's class `Test`. */
interface Test extends Suite {
  file?: string | undefined;
  pending: boolean;
  titlePath(): string[];
  run(onEnd: (error?: unknown) => void): void;
  clone(): Test;
}

const rootOf = (suite: Suite): Suite => (suite.parent ? rootOf(suite.parent) : suite);

// Mocha makes a new root suite each time that it loads the files, as under --watch. Tests are counted as they are
// declared, because `only` takes the others out of their suites.
const countsByRoot = new WeakMap<Suite, Map<string, TitleCounts>>();

function countsOf(test: Test, file: string): TitleCounts {
  const byFile = countsByRoot.get(rootOf(test)) ?? new Map<string, TitleCounts>();
  const counts = byFile.get(file) ?? new TitleCounts();
  countsByRoot.set(rootOf(test), byFile.set(file, counts));
  return counts;
}

function commandFor(test: Test, file: string): string[] {
  // A worker of --parallel has none of the run's arguments.
  const own = process.env.MOCHA_WORKER_ID ? runnerFlags() : pickFlags(process.argv.slice(2), MOCHA_FLAGS);
  const flags = new Set([...nodeFlags(), ...own]);
  return ["npx", "mocha", ...flags, pathArgument(file), "--grep", namePattern(test.titlePath())];
}

/**
 * Adds the report to the error's stack. Every reporter prints the stack, while the usual ones cut a message short when
 * they show a diff. Mocha removes the stack's lines that name its own folder, which the replay command may do, so a
 * getter adds the report again each time.
 */
function reportOn(error: unknown, report: string): void {
  let stack: unknown = Object(error).stack;
  const start = `\n\n${report.split("\n", 1)[0]}`;
  const get = (): string => `${stack}\n\n${report}`;
  const set = (text: string): void => {
    stack = text.includes(start) ? text.slice(0, text.lastIndexOf(start)) : text;
  };
  const added =
    typeof stack === "string" && Reflect.defineProperty(Object(error), "stack", { get, set, configurable: true });
  if (!added) console.error(report);
}

/** `run` sees every way in which a test ends, a timeout and an uncaught error too. A retry runs a clone. */
function track(test: Test, file: string, start: () => TestSeeds<SeedGenerator>): Test {
  const { run, clone } = test;
  test.clone = () => track(clone.call(test), file, start);
  test.run = (onEnd) => {
    const attempt = start();
    run.call(test, (error) => {
      attempt.end();
      if (error && !test.pending) reportOn(error, attempt.report(commandFor(test, file)));
      onEnd(error);
    });
  };
  return test;
}

function declareSeeded(start: StartTest, declare: AnyFunction, title: unknown, body: unknown): Test {
  let attempt: TestSeeds<SeedGenerator>;
  const call = (self: unknown, ...done: unknown[]): unknown =>
    (body as AnyFunction).call(self, attempt.fixtures, ...done);
  function returning(this: unknown): unknown {
    return attempt.run(() => call(this));
  }
  function callingBack(this: unknown, done: unknown): unknown {
    return attempt.run(() => call(this, done), "end");
  }
  // Reporters show a test's source.
  const seeded =
    typeof body === "function" &&
    Object.assign(body.length > 1 ? callingBack : returning, { toString: () => String(body) });
  const test = declare(title, seeded || body) as Test;
  const { file } = test;
  if (!file) throw new SeedingError("unknown-test", "Mocha does not tell seedpath which file this test is in.");
  const counts = countsOf(test, file);
  const titles = test.titlePath();
  counts.add(titles);
  return track(test, file, () => (attempt = start({ file, titles: () => counts.unique(file, titles) })));
}

/** Mocha gives each file a global `it` of its own, which puts that file's name on the tests. */
function globalTest(): AnyFunction {
  const declare: unknown = Reflect.get(globalThis, "it") ?? Reflect.get(globalThis, "test");
  if (typeof declare === "function") return declare as AnyFunction;
  const fix = "Run the file with mocha, with the interface bdd, tdd or qunit.";
  throw new SeedingError("unknown-test", `seedpath/testing/mocha found no global it or test of Mocha. ${fix}`);
}

/** Makes Mocha's `it` or `test` pass `seed`, `seeds`, `rng` and `forCase` to its tests. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: AdapterOptions<S> = {},
): MochaTest<SeedFixtures<S>> {
  const start = testStarter(options);
  const isGlobal = ["it", "specify", "test"].some((name) => Reflect.get(globalThis, name) === base);
  // Mocha's global is looked up again each time. Otherwise a module that several files share would keep the first
  // file's, and every test would be named after that file.
  return seedOnce(isGlobal ? globalTest : base, (own) => {
    const declarer = (): AnyFunction => (own === globalTest ? globalTest() : own);
    const through = (modifier?: string): AnyFunction => {
      return (title, body) =>
        declareSeeded(start, modifier ? Reflect.get(declarer(), modifier) : declarer(), title, body);
    };
    return Object.assign(through(), { only: through("only"), skip: through("skip") });
  });
}

/** Mocha's global `it`, passing `seed`, `seeds`, `rng` and `forCase` to its tests. */
export const it: MochaTest<SeedFixtures> = withSeeds(globalTest);

/** Another name for `it`. */
export const test: MochaTest<SeedFixtures> = it;
