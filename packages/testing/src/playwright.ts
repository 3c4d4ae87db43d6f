import { basename, resolve } from "node:path";
import { runInThisContext } from "node:vm";
import { test as playwrightTest, type TestInfo, type TestType } from "@playwright/test";
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import type { SeedFixtures } from "./attempt.js";
import type { AnyFunction } from "./outcome.js";
import { pathArgument, patternOf } from "./replay.js";
import type { DefaultSeeds } from "./run.js";
import { callSiteOf } from "./stack.js";
import { type AdapterOptions, type TestSeeds, testStarter } from "./test-seeds.js";
import { type Declarers, isWrapped, wrapBodies } from "./wrap-bodies.js";

type Attempt = TestSeeds<SeedGenerator>;

/**
 * Playwright takes a test's location from the caller of `test`, and needs it for its reports and for `file:line`.
 * So the call is made by a line of code that is compiled as if it stood where the user's call does.
 */
function forwardFromCallSite(call: AnyFunction, wrapper: AnyFunction): unknown {
  const site = callSiteOf(wrapper);
  const caller: (call: AnyFunction) => unknown = runInThisContext(
    `(call) =>\n${" ".repeat((site?.getColumnNumber() ?? 1) - 1)}call()`,
    { filename: site?.getFileName() ?? "", lineOffset: (site?.getLineNumber() ?? 1) - 2 },
  );
  return caller(call);
}

const DECLARERS: Declarers = {
  modifiers: ["only", "skip", "fixme", "fail"],
  factories: ["extend"],
  forward: forwardFromCallSite,
};

/** A worker runs one test at a time. */
let current: Attempt;

function refuseUnwrapped(): never {
  const cause =
    "The option mathRandom did not reach this test, as happens when a test function goes through mergeTests.";
  throw new SeedingError("invalid-options", `${cause} Call withSeeds on the merged test.`);
}

/** `info.file` is where `test()` was called, which may be a helper that several files share. */
const fileOf = (info: TestInfo): string => resolve(info.config.rootDir, info.titlePath[0] ?? "");

function commandFor(info: TestInfo): string[] {
  const { config, project } = info;
  // The text that --grep searches starts with the project's name, and has tags after any title.
  const tags = info.tags.length > 0 ? "( @[^ ]+)*" : "";
  return [
    ...["npx", "playwright", "test"],
    ...(config.configFile ? [`--config=${pathArgument(config.configFile)}`] : []),
    ...(project.name ? [`--project=${project.name}`] : []),
    ...(project.repeatEach > 1 ? ["--repeat-each=1"] : []),
    // The file filter is a regular expression too, and is tried on the full path.
    `[/]${patternOf(basename(fileOf(info)))}$`,
    ...["--grep", `${info.titlePath.map((title) => ` ${patternOf(title)}${tags}`).join("")}$`],
  ];
}

/** Adds `seed`, `seeds`, `rng` and `forCase` to a Playwright `test`, which may have fixtures of its own. */
export function withSeeds<Args extends object, WorkerArgs extends object, S extends SeedGenerator = DefaultSeeds>(
  base: TestType<Args, WorkerArgs>,
  options: AdapterOptions<S> = {},
): TestType<Args & SeedFixtures<S>, WorkerArgs> {
  const start = testStarter(options);
  const plain = base as unknown as TestType<object, object>;
  // Playwright finds a fixture's dependencies by reading its destructured parameter, so each is written out.
  const extended = plain.extend<SeedFixtures<SeedGenerator> & { seedpathAttempt: Attempt }>({
    seedpathAttempt: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright refuses any other first parameter
      async ({}, use, info) => {
        const attempt = start({
          file: fileOf(info),
          titles: info.titlePath.slice(1),
          repetition: info.repeatEachIndex,
        });
        if (options.mathRandom && !isWrapped(info.fn)) refuseUnwrapped();
        current = attempt;
        await use(attempt);
        attempt.end();
        const failed = info.status !== info.expectedStatus && info.status !== "interrupted";
        // Reporters cut a text attachment at 300 characters, which would break the command.
        if (failed) info.errors.push({ message: attempt.report(commandFor(info)) });
      },
      { auto: true, box: true },
    ],
    seed: ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.seed),
    seeds: ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.seeds),
    rng: ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.rng),
    forCase: ({ seedpathAttempt }, use) => use(seedpathAttempt.fixtures.forCase),
  });
  const seeded = options.mathRandom ? wrapBodies(extended, DECLARERS, (call) => current.run(call)) : extended;
  return seeded as unknown as TestType<Args & SeedFixtures<S>, WorkerArgs>;
}

/** A Playwright `test` with our fixtures added to its own. */
export type WithFixtures<T> =
  T extends TestType<infer Args, infer Worker> ? TestType<Args & SeedFixtures, Worker> : never;

/** Playwright's `test` with the fixtures `seed`, `seeds`, `rng` and `forCase`. */
export const test: WithFixtures<typeof playwrightTest> = withSeeds(playwrightTest);
