import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import { addEventHandler, type Entry, rootOf, type TestEntry, testPath, titlesOf } from "./jest-circus.js";
import { type AnyFunction, callWithoutDone } from "./outcome.js";
import { namePattern, pathArgument, runnerFlags } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { type AdapterOptions, type StartTest, type TestSeeds, testStarter } from "./test-seeds.js";
import { countTitles } from "./twins.js";

/** The ways to declare a seeded test. */
export type JestDeclare<Args extends unknown[]> = (
  title: string,
  body: (...args: Args) => unknown,
  timeout?: number,
) => void;

/** Jest's `test`, whose body takes the fixtures as its last argument, where Jest would pass `done`. */
export interface JestTest<Fixtures> extends JestDeclare<[Fixtures]> {
  each<Row extends readonly [unknown, ...unknown[]]>(table: readonly Row[]): JestDeclare<[...Row, Fixtures]>;
  each<Row>(table: readonly Row[]): JestDeclare<[Row, Fixtures]>;
  each<Row = Record<string, unknown>>(table: TemplateStringsArray, ...cells: unknown[]): JestDeclare<[Row, Fixtures]>;
  concurrent: JestTest<Fixtures>;
  failing: JestTest<Fixtures>;
  only: JestTest<Fixtures>;
  skip: JestTest<Fixtures>;
  todo(title: string): void;
}

type Attempt = TestSeeds<SeedGenerator>;

function commandFor(entry: TestEntry): string[] {
  // Jest loads ES modules only with this flag of Node's.
  const nodeFlags = process.execArgv.includes("--experimental-vm-modules")
    ? ["--node-options=--experimental-vm-modules"]
    : [];
  const selection = ["--runTestsByPath", pathArgument(testPath()), "-t", namePattern(titlesOf(entry))];
  return ["npx", ...nodeFlags, "jest", ...runnerFlags(), ...selection];
}

function attemptOf(start: StartTest, entry: TestEntry): Attempt {
  const counts = countTitles<Entry>(rootOf(entry), ({ children }) => children);
  const file = testPath();
  return start({ file, titles: () => counts.unique(file, titlesOf(entry)), concurrent: Boolean(entry.concurrent) });
}

function reportIfFailed(entry: TestEntry, attempt: Attempt): void {
  if (entry.errors.length === 0) return;
  const report = attempt.report(commandFor(entry));
  entry.errors.push({ message: report, stack: report });
}

/** Gives a function that declares tests through one of Jest's, and hands their bodies the fixtures. */
function seedingDeclarer(start: StartTest): (declare: AnyFunction, args: unknown[]) => unknown {
  const attempts = new Map<TestEntry, Attempt>();
  let listening = false;
  let added: TestEntry[] | undefined;
  // `test.each` passes a body nothing but its row. This is read before the body starts, so concurrency is safe.
  let starting: Attempt;

  const listen = (): void =>
    addEventHandler(({ name, test: entry }, { currentDescribeBlock }) => {
      if (name === "add_test") added?.push(currentDescribeBlock.children?.at(-1) as TestEntry);
      const attempt = entry && attempts.get(entry);
      if (name === "test_fn_failure") attempt?.end();
      if (name !== "test_done" || !attempt) return;
      attempts.delete(entry);
      reportIfFailed(entry, attempt);
    });

  const track = (entry: TestEntry): void => {
    const { fn } = entry;
    entry.fn = function () {
      starting = attemptOf(start, entry);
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
        const { run, fixtures } = starting;
        return run(() => callWithoutDone(body as AnyFunction, this, [...row, fixtures]));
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
  options: AdapterOptions<S> = {},
): JestTest<SeedFixtures<S>> {
  const declareSeeded = seedingDeclarer(testStarter(options));
  const wrap = (declare: AnyFunction): AnyFunction =>
    new Proxy(declare, {
      apply: (_declare, _self, args) => declareSeeded(declare, args),
      get(_declare, key) {
        const member = Reflect.get(declare, key);
        if (key === "each") return (...table: unknown[]) => wrap(member(...table));
        return ["concurrent", "failing", "only", "skip"].includes(String(key)) && member ? wrap(member) : member;
      },
    });
  return wrap(base as AnyFunction) as unknown as JestTest<SeedFixtures<S>>;
}

function noGlobalTest(): never {
  const fix = "With injectGlobals: false, pass the test of @jest/globals to withSeeds().";
  throw new SeedingError("unknown-test", `seedpath/testing/jest found no global test function of Jest. ${fix}`);
}

/** Jest's global `test`, passing `seed`, `seeds`, `rng` and `forCase` to its tests. */
export const test: JestTest<SeedFixtures> = withSeeds(Reflect.get(globalThis, "test") ?? noGlobalTest);

/** Another name for `test`. */
export const it: JestTest<SeedFixtures> = test;
