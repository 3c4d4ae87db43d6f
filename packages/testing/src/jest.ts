import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { type Attempt, type SeedFixtures, startAttempt } from "./attempt.js";
import { projectFile } from "./identity.js";
import { addEventHandler, type Entry, rootOf, type TestEntry, testPath, titlesOf } from "./jest-circus.js";
import { namePattern, pathArgument, runnerFlags } from "./replay.js";
import { type DefaultSeeds, type FixtureOptions, openRun, type Run } from "./run.js";
import { countTitles } from "./twins.js";

type Declare<Args extends unknown[]> = (title: string, body: (...args: Args) => unknown, timeout?: number) => void;

/** Jest's `test`, whose body takes the fixtures as its last argument, where Jest would pass `done`. */
interface SeededTest<Fixtures> extends Declare<[Fixtures]> {
  each<Row extends readonly [unknown, ...unknown[]]>(table: readonly Row[]): Declare<[...Row, Fixtures]>;
  each<Row>(table: readonly Row[]): Declare<[Row, Fixtures]>;
  each<Row = Record<string, unknown>>(table: TemplateStringsArray, ...cells: unknown[]): Declare<[Row, Fixtures]>;
  concurrent: SeededTest<Fixtures>;
  failing: SeededTest<Fixtures>;
  only: SeededTest<Fixtures>;
  skip: SeededTest<Fixtures>;
  todo(title: string): void;
}

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

function commandFor(entry: TestEntry): string[] {
  // Jest loads ES modules only with this flag of Node's.
  const nodeFlags = process.execArgv.includes("--experimental-vm-modules")
    ? ["--node-options=--experimental-vm-modules"]
    : [];
  const selection = ["--runTestsByPath", pathArgument(testPath()), "-t", namePattern(titlesOf(entry))];
  return ["npx", ...nodeFlags, "jest", ...runnerFlags(), ...selection];
}

function attemptOf(run: Run, entry: TestEntry): Attempt {
  const counts = countTitles<Entry>(rootOf(entry), ({ children }) => children);
  return startAttempt(run, { file: projectFile(testPath()), titles: () => titlesOf(entry), counts, repeat: 0 });
}

function reportIfFailed(entry: TestEntry, attempt: Attempt): void {
  if (entry.errors.length === 0) return;
  const report = attempt.report(commandFor(entry));
  entry.errors.push({ message: report, stack: report });
}

function callWithFixtures(body: AnyFunction, self: unknown, args: unknown[]): unknown {
  if (body.length <= args.length) return body.apply(self, args);
  const cause = "A seeded test takes the fixtures as its last argument, and no done callback.";
  throw new SeedingError("invalid-options", `${cause} Return a promise instead.`);
}

/** Gives a function that declares tests through one of Jest's, and hands their bodies the fixtures. */
function seedingDeclarer(run: Run): (declare: AnyFunction, args: unknown[]) => unknown {
  const attempts = new Map<TestEntry, Attempt>();
  let listening = false;
  let added: TestEntry[] | undefined;
  // `test.each` passes a body nothing but its row. This is read before the body starts, so concurrency is safe.
  let starting: Attempt;

  const listen = (): void =>
    addEventHandler(({ name, test: entry }, { currentDescribeBlock }) => {
      if (name === "add_test") added?.push(currentDescribeBlock.children?.at(-1) as TestEntry);
      const attempt = name === "test_done" && entry && attempts.get(entry);
      if (!attempt) return;
      attempts.delete(entry);
      reportIfFailed(entry, attempt);
    });

  const track = (entry: TestEntry): void => {
    const { fn } = entry;
    entry.fn = function () {
      starting = attemptOf(run, entry);
      attempts.set(entry, starting);
      return fn.call(this);
    };
  };

  return (declare, [title, body, ...rest]) => {
    if (typeof body !== "function") return declare(title, body, ...rest);
    if (!listening) listen();
    listening = true;
    const entries: TestEntry[] = [];
    added = entries;
    try {
      const seeded: AnyFunction = function (...row) {
        return callWithFixtures(body as AnyFunction, this, [...row, starting.fixtures]);
      };
      return declare(title, seeded, ...rest);
    } finally {
      added = undefined;
      entries.forEach(track);
    }
  };
}

/** Makes Jest's `test`, such as the one from `@jest/globals`, pass `seed`, `seeds`, `rng` and `forCase` to its tests. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: FixtureOptions<S> = {},
): SeededTest<SeedFixtures<S>> {
  const declareSeeded = seedingDeclarer(openRun("withSeeds", options));
  const wrap = (declare: AnyFunction): AnyFunction =>
    new Proxy(declare, {
      apply: (_declare, _self, args) => declareSeeded(declare, args),
      get(_declare, key) {
        const member = Reflect.get(declare, key);
        if (key === "each") return (...table: unknown[]) => wrap(member(...table));
        return ["concurrent", "failing", "only", "skip"].includes(String(key)) && member ? wrap(member) : member;
      },
    });
  return wrap(base as AnyFunction) as unknown as SeededTest<SeedFixtures<S>>;
}

function noGlobalTest(): never {
  const mend = "With injectGlobals: false, pass the test of @jest/globals to withSeeds().";
  throw new SeedingError("unknown-test", `seedpath/testing/jest found no global test function of Jest. ${mend}`);
}

/** Jest's global `test`, passing `seed`, `seeds`, `rng` and `forCase` to its tests. */
export const test: SeededTest<SeedFixtures> = withSeeds(Reflect.get(globalThis, "test") ?? noGlobalTest);
