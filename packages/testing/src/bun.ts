// Bun tells a test neither its name nor its outcome, so the adapter follows the suites and watches the body itself.
import { createRequire } from "node:module";
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import { seedOnce } from "./bases.js";
import { type AnyFunction, callWithoutDone, watch } from "./outcome.js";
import { namePattern, pathArgument } from "./replay.js";
import { rowsOf, rowTitle } from "./row-title.js";
import type { DefaultSeeds } from "./run.js";
import { callsTo } from "./stack.js";
import { type AdapterOptions, type StartTest, testStarter } from "./test-seeds.js";
import { TitleCounts } from "./twins.js";

/** A timeout in milliseconds, or Bun's options for a test. */
export type BunTestOptions = number | { timeout?: number; retry?: number; repeats?: number };

/** The ways to declare a seeded test. */
export interface BunDeclare<Args extends unknown[]> {
  (title: string, body?: (...args: Args) => unknown, options?: BunTestOptions): void;
  (title: string, options: BunTestOptions, body: (...args: Args) => unknown): void;
}

/** Bun's `test` or `describe`, whose body takes `Last` after a row's values. */
export interface BunTest<Last extends unknown[]> extends BunDeclare<Last> {
  each<Row extends readonly [unknown, ...unknown[]]>(table: readonly Row[]): BunDeclare<[...Row, ...Last]>;
  each<Row>(table: readonly Row[]): BunDeclare<[Row, ...Last]>;
  concurrent: BunTest<Last>;
  failing: BunTest<Last>;
  only: BunTest<Last>;
  serial: BunTest<Last>;
  skip: BunTest<Last>;
  todo: BunTest<Last>;
  concurrentIf(condition: boolean): BunTest<Last>;
  failingIf(condition: boolean): BunTest<Last>;
  if(condition: boolean): BunTest<Last>;
  serialIf(condition: boolean): BunTest<Last>;
  skipIf(condition: boolean): BunTest<Last>;
  todoIf(condition: boolean): BunTest<Last>;
}

/** One call of `test` or `describe`, or one row of it. */
interface Declaration {
  /** Bun's function, with the modifiers applied. */
  declare: AnyFunction;
  modifiers: string[];
  title: string;
  body: AnyFunction | undefined;
  options: unknown;
  row: unknown[];
}

interface Suite {
  titles: string[];
  modifiers: string[];
  /** Whether the suite is inside a `describe` that is not ours, whose title we therefore cannot see. */
  hidden: boolean;
}

const MODIFIERS = ["concurrent", "failing", "only", "serial", "skip", "todo"];

if (!process.versions.bun) {
  throw new SeedingError("unknown-test", "seedpath/testing/bun needs Bun. Run the file with bun test.");
}
const bun: Record<"test" | "describe" | "afterEach", AnyFunction> = createRequire(import.meta.url)("bun:test");

/** Bun calls the bodies of suites one at a time, once the file has loaded, and waits for each. */
let openSuite: Suite | undefined;
/**
 * The file that is being loaded. One process runs all files, and loads a file again for --rerun-each. Loading is over
 * once a test has started.
 */
let load: { file: string; counts: TitleCounts } | undefined;

/**
 * A declaration outside our suites is at the top of its file only if the file's own code led to it. That code is the
 * outermost frame: one without a function in an ES module, and Bun's nameless loader in CommonJS. Bun 1.5 hides
 * that loader, so there every declaration in CommonJS counts as hidden.
 */
function isAtTopOfFile(): boolean {
  const calls = callsTo(isAtTopOfFile);
  const outermost = calls.findLast((call) => !call.includes("(native")) ?? ")";
  return !outermost.endsWith(")") || /^<anonymous> \(native/.test(calls.at(-1) ?? "");
}

function inOpenSuite({ title, modifiers }: Declaration): Suite {
  const outer = openSuite ?? { titles: [], modifiers: [], hidden: !isAtTopOfFile() };
  return { titles: [...outer.titles, title], modifiers: [...outer.modifiers, ...modifiers], hidden: outer.hidden };
}

function declareSuite(declaration: Declaration): void {
  const { declare, title, body, row } = declaration;
  const suite = inOpenSuite(declaration);
  const tracked = (): unknown => {
    openSuite = suite;
    return watch(
      () => body?.(...row),
      () => (openSuite = undefined),
    );
  };
  // Name filters pass over a suite without a title, but not over one whose title is empty.
  declare(...(title ? [title] : []), tracked);
}

function commandFor(file: string, { titles, hidden }: Suite): string[] {
  const shown = titles.filter((title, depth) => title !== "" || depth === titles.length - 1);
  const pattern = hidden ? namePattern(shown.slice(-1)).slice(1) : namePattern(shown);
  // Without ./ in front, a path is only a filter on the names of all files.
  return ["bun", "test", pathArgument(file).replace(/^(?!\.\.?\/|[a-z]:)/i, "./"), "-t", pattern];
}

function refuseHidden(title: string): never {
  throw new SeedingError(
    "unknown-test",
    `The suites around ${JSON.stringify(title)} are hidden from seedpath. ` +
      "Import both describe and test from seedpath/testing/bun in an ES module, or take the seeds from forCase(id).",
  );
}

function declareTest(start: StartTest, declaration: Declaration): void {
  const { declare, title, body, options, row } = declaration;
  const place = inOpenSuite(declaration);
  const file: string = Reflect.get(globalThis, "Bun").main;
  if (load?.file !== file) load = { file, counts: new TitleCounts() };
  const { counts } = load;
  if (!place.hidden) counts.add(place.titles);
  if (!body) return void declare(title, body, options);

  const titles = (): readonly string[] => (place.hidden ? refuseHidden(title) : counts.unique(file, place.titles));
  const concurrent = place.modifiers.findLast((name) => name === "concurrent" || name === "serial") === "concurrent";
  const shouldPass = !place.modifiers.some((name) => name === "failing" || name === "todo");
  let repetition = 0;
  let finish: (() => void) | undefined;
  const seeded = (): unknown => {
    load = undefined;
    const attempt = start({ file, titles, repetition, concurrent });
    // It stays undefined when Bun gives up on the body, for a timeout or an uncaught error.
    let passed: boolean | undefined;
    finish = () => {
      finish = undefined;
      attempt.end();
      if (passed !== shouldPass) console.error(attempt.report(commandFor(file, place)));
      else if (Object(options).repeats) repetition += 1;
    };
    return watch(
      () => attempt.run(() => callWithoutDone(body, undefined, [...row, attempt.fixtures])),
      (outcome) => (passed = outcome),
    );
  };
  // A nameless suite gives the test a hook of its own. Bun's onTestFinished refuses concurrent tests.
  bun.describe(() => {
    bun.afterEach(() => finish?.());
    declare(title, seeded, options);
  });
}

/** Wraps `test` or `describe` with all that can be chained to it. */
function chain(
  declare: AnyFunction,
  onDeclare: (declaration: Declaration) => void,
  modifiers: string[] = [],
  rows?: unknown[][],
): object {
  const wrapper: AnyFunction = (...args) => {
    const [name, ...rest] = args.length === 1 && typeof args[0] === "function" ? ["", ...args] : args;
    const title = typeof name === "function" ? name.name : String(name);
    const body = rest.find((arg) => typeof arg === "function") as AnyFunction | undefined;
    const common = { declare, modifiers, body, options: rest.find((arg) => arg !== body) };
    if (!rows) return onDeclare({ ...common, title, row: [] });
    for (const [index, row] of rows.entries()) onDeclare({ ...common, title: rowTitle(title, row, index), row });
  };
  const next = (member: AnyFunction, added: string[]): object =>
    chain(member, onDeclare, [...modifiers, ...added], rows);
  const conditional = (name: string, added: string[]) => (condition: unknown) =>
    next(Reflect.get(declare, name).call(declare, condition), condition ? added : []);
  // Bun throws when a modifier is merely read where it is not allowed, as `only` is in CI.
  for (const name of MODIFIERS) {
    Object.defineProperty(wrapper, name, { get: () => next(Reflect.get(declare, name), [name]) });
    if (name !== "only") Object.assign(wrapper, { [`${name}If`]: conditional(`${name}If`, [name]) });
  }
  const each = (table: unknown): object => chain(declare, onDeclare, modifiers, rowsOf(table));
  return Object.assign(wrapper, { each, if: conditional("if", []) });
}

/** Makes the `test` or `it` of bun:test pass `seed`, `seeds`, `rng` and `forCase` to its tests, in place of `done`. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: AdapterOptions<S> = {},
): BunTest<[SeedFixtures<S>]> {
  const start = testStarter(options);
  return seedOnce(base, (own) => chain(own, (declaration) => declareTest(start, declaration)));
}

/** The `test` of bun:test, passing `seed`, `seeds`, `rng` and `forCase` to its tests. */
export const test: BunTest<[SeedFixtures]> = withSeeds(bun.test);

/** Another name for `test`. */
export const it: BunTest<[SeedFixtures]> = test;

/** The `describe` of bun:test. Use this one around seeded tests: Bun's own does not tell them its title. */
export const describe = chain(bun.describe, declareSuite) as BunTest<[]>;
