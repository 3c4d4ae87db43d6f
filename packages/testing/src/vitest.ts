import type { SeedGenerator } from "@seedpath/core";
import { type RunnerTask, type RunnerTestCase, type TestAPI, test as vitestTest } from "vitest";
import type { SeedFixtures } from "./attempt.js";
import { namePattern, pathArgument, runnerFlags } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { type AdapterOptions, type TestSeeds, testStarter } from "./test-seeds.js";
import { countTitles } from "./twins.js";
import { type Declarers, wrapBodies } from "./wrap-bodies.js";

type Attempt = TestSeeds<SeedGenerator>;

const DECLARERS: Declarers = {
  modifiers: ["concurrent", "sequential", "skip", "only", "todo", "fails"],
  factories: ["each", "for", "skipIf", "runIf", "extend", "override"],
};

const titlesOf = (task: RunnerTask): string[] => [...(task.suite ? titlesOf(task.suite) : []), task.name];
const childrenOf = (task: RunnerTask): RunnerTask[] | undefined => ("tasks" in task ? task.tasks : undefined);
const isConcurrent = (task?: RunnerTask): boolean => Boolean(task && (task.concurrent || isConcurrent(task.suite)));

const attempts = new WeakMap<object, Attempt>();
let latestAttempt: Attempt;

/**
 * `test.each` passes no context to a body, so the latest attempt is used. That could be the wrong one only in a
 * concurrent test, where `Math.random` is refused anyway.
 */
function runBody(call: () => unknown, args: unknown[]): unknown {
  return (attempts.get(Object(args.at(-1)).task) ?? latestAttempt).run(call);
}

const lastAttempts = new WeakMap<RunnerTestCase, { repeat: number; retries: number }>();

/** Under `aroundEach`, fixtures start before Vitest updates `repeatCount`, so repeats are also counted here. */
function nextRepeat(task: RunnerTestCase): number {
  const { repeatCount = 0, retryCount: retries = 0 } = task.result ?? {};
  const last = lastAttempts.get(task);
  const repeat = Math.max(repeatCount, last ? last.repeat + (retries > last.retries ? 0 : 1) : 0);
  lastAttempts.set(task, { repeat, retries });
  return repeat;
}

function commandFor(task: RunnerTestCase): string[] {
  const { filepath, projectName } = task.file;
  const flags = [...runnerFlags(), ...(projectName ? [`--project=${projectName}`] : [])];
  // Vitest 4 joins titles with a space, and Vitest 5 with an arrow.
  const pattern = namePattern(titlesOf(task), " (> )?");
  return ["npx", "vitest", "run", ...flags, pathArgument(filepath), "-t", pattern];
}

function reportOn(error: { message: string; stack?: string }, report: string): void {
  error.message += `\n\n${report}\n`;
  // Vitest prints errors with equal stacks only once, which would hide the seeds of all cases but one.
  error.stack = `${error.stack ?? ""}\n${report.replace(/[@:]/g, " ")}`;
}

/** Adds `seed`, `seeds`, `rng` and `forCase` to a Vitest `test`, which may have fixtures of its own. */
export function withSeeds<Context, S extends SeedGenerator = DefaultSeeds>(
  base: TestAPI<Context>,
  options: AdapterOptions<S> = {},
): TestAPI<Context & SeedFixtures<S>> {
  const start = testStarter(options);
  // Vitest finds a fixture's dependencies by reading its destructured parameter, so each is written out.
  const extended = (base as unknown as TestAPI).extend<SeedFixtures<SeedGenerator> & { seedpathAttempt: Attempt }>({
    seedpathAttempt: [
      async ({ task, onTestFailed, signal }, use) => {
        const file = task.file.filepath;
        const counts = countTitles<RunnerTask>(task.file, childrenOf);
        const attempt = start({
          file,
          titles: () => counts.unique(file, titlesOf(task)),
          repetition: nextRepeat(task),
          concurrent: isConcurrent(task),
        });
        attempts.set(task, attempt);
        latestAttempt = attempt;
        // The signal reports a timeout before the hooks run, but only for a test's first timeout.
        signal.addEventListener("abort", attempt.end);
        // Errors pile up over retries and repeats, and a repeat that passes after a failed one still counts as failed.
        const earlierErrors = task.result?.errors?.length ?? 0;
        onTestFailed(() => {
          const error = task.result?.errors?.[earlierErrors];
          if (error) reportOn(error, attempt.report(commandFor(task)));
        });
        await use(attempt);
        signal.removeEventListener("abort", attempt.end);
        if (task.result?.state === "fail") attempt.end();
      },
      { auto: true },
    ],
    seed: async ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.seed),
    seeds: async ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.seeds),
    rng: async ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.rng),
    forCase: async ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.forCase),
  });
  const seeded = options.mathRandom ? wrapBodies(extended, DECLARERS, runBody) : extended;
  return seeded as unknown as TestAPI<Context & SeedFixtures<S>>;
}

/** Vitest's `test` with the fixtures `seed`, `seeds`, `rng` and `forCase`. */
export const test: TestAPI<SeedFixtures> = withSeeds(vitestTest);

/** Another name for `test`. */
export const it: TestAPI<SeedFixtures> = test;
