import { AsyncLocalStorage } from "node:async_hooks";
import { describe as nodeDescribe, test as nodeTest, type TestContext, type TestOptions } from "node:test";
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { type SeedFixtures, startAttempt } from "./attempt.js";
import { projectFile } from "./identity.js";
import { namePattern, pathArgument, pickFlags } from "./replay.js";
import { type DefaultSeeds, type FixtureOptions, openRun, type Run } from "./run.js";
import { TitleCounts } from "./twins.js";

type Body<Fixtures> = (t: TestContext & Fixtures, done: (error?: unknown) => void) => unknown;

interface Declare<Fixtures> {
  (title: string, body?: Body<Fixtures>): Promise<void>;
  (title: string, options: TestOptions, body?: Body<Fixtures>): Promise<void>;
}

/** The `test` of node:test, whose context also has the fixtures. */
type SeededTest<Fixtures> = Declare<Fixtures> & Record<(typeof MODIFIERS)[number], Declare<Fixtures>>;

/** Node 20 has no `filePath`, and `passed` is missing from its types. */
type Context = TestContext & { filePath?: string; passed?: boolean };

type AnyFunction = (this: unknown, ...args: unknown[]) => unknown;

/** A suite or test. `shown` is what Node calls it, which differs from an empty title. */
interface Level {
  title: string;
  shown: string;
  isTest: boolean;
}

const MODIFIERS = ["only", "skip", "todo"] as const;
const LOADER_FLAGS = { import: null, require: "r", loader: null, conditions: "C", "env-file": null };

// Node gives only `fullName`, in which suite `a > b` looks like two suites, so the nesting is followed here.
const enclosing = new AsyncLocalStorage<Level[]>();
const counts = new TitleCounts();

/** Wraps `test` or `describe`, and their modifiers, so that each body knows the levels that lead to it. */
function nesting(declare: AnyFunction, onTest?: (t: Context, levels: Level[]) => void): AnyFunction {
  const wrap = (target: AnyFunction): AnyFunction => {
    return (...args) => {
      const body = args.find((arg) => typeof arg === "function") as AnyFunction | undefined;
      const title = typeof args[0] === "string" ? args[0] : (body?.name ?? "");
      const level = { title, shown: title || body?.name || "<anonymous>", isTest: onTest !== undefined };
      const levels = [...(enclosing.getStore() ?? []), level];
      if (onTest) counts.add(levels.map(({ title }) => title));
      if (!body) return target(...args);
      // A proxy keeps the body's name and length, from which Node tells whether it takes `done`.
      const tracked = new Proxy(body, {
        apply(_body, self, bodyArgs) {
          onTest?.(bodyArgs[0], levels);
          return enclosing.run(levels, () => body.apply(self, bodyArgs));
        },
      });
      return target(...args.map((arg) => (arg === body ? tracked : arg)));
    };
  };
  const modifiers = MODIFIERS.map((name) => [name, wrap(Reflect.get(declare, name))]);
  return Object.assign(wrap(declare), Object.fromEntries(modifiers));
}

const isWhole = (t: Context, levels: Level[]): boolean => t.fullName === levels.map(({ shown }) => shown).join(" > ");

function titlesOf(t: Context, levels: Level[]): string[] {
  if (isWhole(t, levels)) return levels.map(({ title }) => title);
  throw new SeedingError(
    "unknown-test",
    `The suites around ${JSON.stringify(t.fullName)} are hidden from seedpath. ` +
      "Import both describe and test from seedpath/testing/node-test, or take the seeds from forCase(id).",
  );
}

function commandFor(t: Context, levels: Level[], path: string): string[] {
  // A subtest runs only within its parent, and Node 20 matches no more than a test's own name.
  const names = levels.slice(0, levels.findIndex(({ isTest }) => isTest) + 1).map(({ shown }) => shown);
  const matchesFullNames = Number.parseInt(process.versions.node, 10) >= 22 && isWhole(t, levels);
  const features = process.execArgv.filter((flag) => /^--experimental-(?!loader$|test-coverage)/.test(flag));
  const flags = new Set([...pickFlags(process.execArgv, LOADER_FLAGS), ...features]);
  // Without --test, which would read the path as a glob.
  const pattern = namePattern(matchesFullNames ? names : names.slice(-1));
  return ["node", ...flags, `--test-name-pattern=${pattern}`, pathArgument(path)];
}

function addFixtures(run: Run, t: Context, levels: Level[]): void {
  const path = t.filePath ?? (process.argv[1] as string);
  const titles = (): string[] => titlesOf(t, levels);
  const { fixtures, report } = startAttempt(run, { file: projectFile(path), titles, counts, repeat: 0 });
  Object.defineProperties(t, Object.getOwnPropertyDescriptors(fixtures));
  t.after(() => {
    if (t.passed) return;
    for (const line of report(commandFor(t, levels, path)).split("\n")) t.diagnostic(line);
  });
}

/** Makes the `test` or `it` of node:test put `seed`, `seeds`, `rng` and `forCase` on each test's context. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: FixtureOptions<S> = {},
): SeededTest<SeedFixtures<S>> {
  const run = openRun("withSeeds", options);
  const seeded = nesting(base as AnyFunction, (t, levels) => addFixtures(run, t, levels));
  return seeded as unknown as SeededTest<SeedFixtures<S>>;
}

/** The `test` of node:test, with `seed`, `seeds`, `rng` and `forCase` on its context. */
export const test: SeededTest<SeedFixtures> = withSeeds(nodeTest);

/** The `describe` of node:test. Use this one around seeded tests: Node's own does not tell them its title. */
export const describe = nesting(nodeDescribe as AnyFunction) as unknown as typeof nodeDescribe;
