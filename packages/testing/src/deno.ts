// Deno tells a test neither its exact name nor its outcome, so the adapter watches the body itself.
import { fileURLToPath } from "node:url";
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import { seedOnce } from "./bases.js";
import { projectFile } from "./identity.js";
import { type AnyFunction, watch } from "./outcome.js";
import { pathArgument } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { type AdapterOptions, type StartTest, testStarter } from "./test-seeds.js";
import { TitleCounts } from "./twins.js";
import { permissionFlags } from "./variables.js";

/** The options that Deno takes for a test or a step, such as `ignore` and `sanitizeOps`. */
export interface DenoTestOptions {
  name?: string;
  [option: string]: unknown;
}

/** Deno's context of a test or a step, with the fixtures. A step has fixtures of its own. */
export type DenoContext<Fixtures> = Fixtures & {
  name: string;
  origin: string;
  step: DenoDeclare<Fixtures, Promise<boolean>>;
};

/** The body of a seeded test. */
export type DenoBody<Fixtures> = (t: DenoContext<Fixtures>) => void | Promise<void>;

/** The ways to declare a seeded test. */
export interface DenoDeclare<Fixtures, Result = void> {
  (title: string, body: DenoBody<Fixtures>): Result;
  (title: string, options: DenoTestOptions, body: DenoBody<Fixtures>): Result;
  (options: DenoTestOptions, body: DenoBody<Fixtures>): Result;
  (definition: DenoBody<Fixtures> | (DenoTestOptions & { name: string; fn: DenoBody<Fixtures> })): Result;
}

/** `Deno.test`, whose context also has the fixtures. */
export type DenoTest<Fixtures> = DenoDeclare<Fixtures> & Record<"only" | "ignore", DenoDeclare<Fixtures>>;

interface Runtime {
  mainModule: string;
  test: AnyFunction & { afterEach(hook: () => void): void };
}

function findDeno(): Runtime {
  const found: Runtime | undefined = Reflect.get(globalThis, "Deno");
  if (typeof found?.test?.afterEach === "function") return found;
  throw new SeedingError("unknown-test", "seedpath/testing/deno needs Deno 2.5 or later. Run the file with deno test.");
}

// Deno loads this module anew for each test file.
const deno = findDeno();
const counts = new TitleCounts();
/** Ends each test or step whose body has not returned. */
const unfinished = new Set<() => void>();
let file: string | undefined;

/** A filter is a regular expression of Rust's, and sees a title with its line ends and tabs escaped as in JSON. */
function filterFor(title: string): string {
  const shown = title
    .replace(/[\b\f\t\n\r]/g, (control) => JSON.stringify(control).slice(1, -1))
    .replaceAll("\v", "\\v");
  const escaped = shown.replace(/[$()*+.?[\\\]^{|}]|[\p{C}\p{Zl}\p{Zp}]/gu, (character) =>
    /[ -~]/.test(character) ? `\\${character}` : `\\x{${character.codePointAt(0)?.toString(16)}}`,
  );
  return `/^${escaped}$/`;
}

/** Runs once, while the file loads, since a test may have fewer permissions than the run. */
function openFile(): string {
  const path = fileURLToPath(deno.mainModule);
  projectFile(path);
  // A body that has not returned by now has timed out, or was a step that its test did not wait for.
  deno.test.afterEach(() => {
    for (const fail of unfinished) fail();
  });
  return path;
}

/**
 * Wraps `Deno.test` or a context's `step`. For a step, `replay` is the command of the enclosing test, because a step
 * cannot run alone.
 */
function seeding(start: StartTest, declare: AnyFunction, outer: string[] = [], replay?: string[]): AnyFunction {
  return (...args) => {
    const definition = args.find((arg) => typeof arg === "object") as DenoTestOptions | undefined;
    const body = (args.find((arg) => typeof arg === "function") ?? definition?.fn) as AnyFunction | undefined;
    const title = typeof args[0] === "string" ? args[0] : (definition?.name ?? body?.name);
    // Deno has its own errors for these.
    if (typeof body !== "function" || typeof title !== "string") return declare(...args);
    file ??= openFile();
    const path = file;
    const titles = [...outer, title];
    const command = replay ?? ["deno", "test", ...permissionFlags(), pathArgument(path), "--filter", filterFor(title)];
    counts.add(titles);

    const seeded = new Proxy(body, {
      apply(_body, self, [t]: [{ step: AnyFunction }]) {
        const attempt = start({ file: path, titles: () => counts.unique(path, titles) });
        Object.defineProperties(t, Object.getOwnPropertyDescriptors(attempt.fixtures));
        t.step = seeding(start, t.step.bind(t), titles, command);
        const finish = (passed = false): void => {
          attempt.end();
          if (unfinished.delete(finish) && !passed) console.error(attempt.report(command));
        };
        unfinished.add(finish);
        return watch(() => attempt.run(() => body.call(self, t)), finish);
      },
    });
    if (args.includes(body)) return declare(...args.map((arg) => (arg === body ? seeded : arg)));
    return declare({ ...definition, fn: seeded });
  };
}

/** Makes `Deno.test` put `seed`, `seeds`, `rng` and `forCase` on the context of each test and step. */
export function withSeeds<S extends SeedGenerator = DefaultSeeds>(
  base: (...args: never[]) => unknown,
  options: AdapterOptions<S> = {},
): DenoTest<SeedFixtures<S>> {
  const start = testStarter(options);
  return seedOnce(base, (own) => {
    const [only, ignore] = ["only", "ignore"].map((name) => seeding(start, Reflect.get(own, name)));
    return Object.assign(seeding(start, own), { only, ignore });
  });
}

/** `Deno.test`, with `seed`, `seeds`, `rng` and `forCase` on the context of each test and step. */
export const test: DenoTest<SeedFixtures> = withSeeds(deno.test);
