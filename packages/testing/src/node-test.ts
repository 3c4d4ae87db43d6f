import { AsyncLocalStorage } from "node:async_hooks";
import { describe as nodeDescribe, test as nodeTest, type TestContext, type TestOptions } from "node:test";
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import { seedOnce } from "./bases.js";
import { type AnyFunction, watch } from "./outcome.js";
import { namePattern, nodeFlags, pathArgument } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { type AdapterOptions, type StartTest, testStarter } from "./test-seeds.js";
import { TitleCounts } from "./twins.js";
import { permissionFlags } from "./variables.js";

/** Node's context of a test, with the fixtures. A subtest of `t.test` has fixtures of its own. */
export type NodeContext<Fixtures> = Fixtures & { test: NodeDeclare<Fixtures> } & TestContext;

/** The body of a seeded test. */
export type NodeBody<Fixtures> = (t: NodeContext<Fixtures>, done: (error?: unknown) => void) => unknown;

/** The ways to declare a seeded test. */
export interface NodeDeclare<Fixtures> {
  (title: string, body?: NodeBody<Fixtures>): Promise<void>;
  (title: string, options: TestOptions, body?: NodeBody<Fixtures>): Promise<void>;
  (options: TestOptions & { name?: string }, body?: NodeBody<Fixtures>): Promise<void>;
  (body: NodeBody<Fixtures>): Promise<void>;
}

/** The `test` of node:test, whose context also has the fixtures. */
export type NodeTest<Fixtures> = NodeDeclare<Fixtures> & Record<(typeof MODIFIERS)[number], NodeDeclare<Fixtures>>;

/** Node 20 has no `filePath`, and `passed` is missing from its types. */
type Context = TestContext & { filePath?: string; passed?: boolean };

/** A suite or test. `shown` is what Node calls it, which differs from an empty title. */
interface Level {
  title: string;
  shown: string;
  isTest: boolean;
}

const MODIFIERS = ["only", "skip", "todo"] as const;

// Node gives only `fullName`, in which suite `a > b` looks like two suites, so the nesting is followed here.
const enclosing = new AsyncLocalStorage<Level[]>();
/** Bun and Deno have a node:test too, which tells a test nothing of its outcome. */
const otherRuntime = ["bun", "deno"].find((name) => process.versions[name]);
const countsByFile = new Map<string | undefined, TitleCounts>();

/** Only Bun runs all test files in one process. */
function titleCounts(): TitleCounts {
  const file: string | undefined = Reflect.get(globalThis, "Bun")?.main;
  const counts = countsByFile.get(file) ?? new TitleCounts();
  countsByFile.set(file, counts);
  return counts;
}

/** Wraps a function that declares suites, or tests if it has `start`, so that each body knows the levels around it. */
function nesting(declare: AnyFunction, start?: StartTest): AnyFunction {
  return (...args) => {
    // Node lets the options replace both the title and the body.
    const options = args.find((arg) => typeof arg === "object") as { name?: unknown; fn?: AnyFunction } | undefined;
    const body = options?.fn ?? (args.find((arg) => typeof arg === "function") as AnyFunction | undefined);
    const title = [options?.name || undefined, args[0], body?.name].find((name) => typeof name === "string") ?? "";
    const level = { title, shown: title || body?.name || "<anonymous>", isTest: start !== undefined };
    const levels = [...(enclosing.getStore() ?? []), level];
    if (start) titleCounts().add(levels.map(({ title }) => title));
    if (!body) return declare(...args);
    // A proxy keeps the body's name and length, from which Node tells whether it takes `done`.
    const tracked = new Proxy(body, {
      apply(_body, self, bodyArgs) {
        const call: AnyFunction = (...passed) => enclosing.run(levels, () => body.apply(self, passed));
        return start ? runSeeded(start, levels, call, bodyArgs as [Context, AnyFunction?]) : call(...bodyArgs);
      },
    });
    if (options?.fn) return declare(...args.map((arg) => (arg === options ? { ...options, fn: tracked } : arg)));
    return declare(...args.map((arg) => (arg === body ? tracked : arg)));
  };
}

function withModifiers(declare: AnyFunction, start?: StartTest): AnyFunction {
  const modifiers = MODIFIERS.map((name) => [name, nesting(Reflect.get(declare, name), start)]);
  return Object.assign(nesting(declare, start), Object.fromEntries(modifiers));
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
  // The name filters of these runtimes do not see node:test's titles as Node's does, so the whole file is run again.
  if (otherRuntime === "bun") return ["bun", "test", `./${pathArgument(path)}`];
  if (otherRuntime === "deno") return ["deno", "test", "--no-check", ...permissionFlags(), pathArgument(path)];
  // A subtest runs only within its parent, and Node 20 matches no more than a test's own name.
  const names = levels.slice(0, levels.findIndex(({ isTest }) => isTest) + 1).map(({ shown }) => shown);
  const matchesFullNames = Number.parseInt(process.versions.node, 10) >= 22 && isWhole(t, levels);
  // Without --test, which would read the path as a glob.
  const pattern = namePattern(matchesFullNames ? names : names.slice(-1));
  return ["node", ...nodeFlags(), `--test-name-pattern=${pattern}`, pathArgument(path)];
}

function runSeeded(start: StartTest, levels: Level[], body: AnyFunction, [t, done]: [Context, AnyFunction?]): unknown {
  const file = t.filePath ?? (process.argv[1] as string);
  const { fixtures, report, run, end } = start({ file, titles: () => titleCounts().unique(file, titlesOf(t, levels)) });
  Object.defineProperties(t, Object.getOwnPropertyDescriptors(fixtures));
  Object.defineProperty(t, "test", {
    value: nesting(t.test.bind(t) as AnyFunction, start),
    configurable: true,
    writable: true,
  });
  t.signal.addEventListener("abort", end);
  t.after(() => {
    end();
    if (otherRuntime || t.passed) return;
    for (const line of report(commandFor(t, levels, file)).split("\n")) t.diagnostic(line);
  });
  const onOutcome = (passed: boolean): void => {
    if (otherRuntime && !passed) console.error(report(commandFor(t, levels, file)));
  };
  const endAndDone = (error?: unknown): void => {
    end();
    onOutcome(!error);
    done?.(error);
  };
  const call = (): unknown => (done ? run(() => body(t, endAndDone), "end") : run(() => body(t)));
  return otherRuntime ? watch(call, onOutcome) : call();
}

/** Makes the `test` or `it` of node:test put `seed`, `seeds`, `rng` and `forCase` on each test's context. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: AdapterOptions<S> = {},
): NodeTest<SeedFixtures<S>> {
  const start = testStarter(options);
  return seedOnce(base, (own) => withModifiers(own, start));
}

/** The `test` of node:test, with `seed`, `seeds`, `rng` and `forCase` on its context. */
export const test: NodeTest<SeedFixtures> = withSeeds(nodeTest);

/** Another name for `test`. */
export const it: NodeTest<SeedFixtures> = test;

/** The `describe` of node:test. Use this one around seeded tests: Node's own does not tell them its title. */
export const describe = withModifiers(nodeDescribe as AnyFunction) as unknown as typeof nodeDescribe;
