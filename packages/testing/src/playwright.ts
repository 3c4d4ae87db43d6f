import { basename, resolve } from "node:path";
import { test as playwrightTest, type TestInfo, type TestType } from "@playwright/test";
import type { SeedGenerator } from "@seedpath/core";
import { type Attempt, type SeedFixtures, startAttempt } from "./attempt.js";
import { projectFile } from "./identity.js";
import { pathArgument, patternOf } from "./replay.js";
import { type DefaultSeeds, type FixtureOptions, openRun } from "./run.js";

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
  options: FixtureOptions<S> = {},
): TestType<Args & SeedFixtures<S>, WorkerArgs> {
  const run = openRun("withSeeds", options);
  const plain = base as unknown as TestType<object, object>;
  // Playwright finds a fixture's dependencies by reading its destructured parameter, so each is written out.
  const extended = plain.extend<SeedFixtures<SeedGenerator> & { seedpathAttempt: Attempt }>({
    seedpathAttempt: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright refuses any other first parameter
      async ({}, use, info) => {
        const attempt = startAttempt(run, {
          file: projectFile(fileOf(info)),
          titles: () => info.titlePath.slice(1),
          repeat: info.repeatEachIndex,
        });
        await use(attempt);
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
  return extended as unknown as TestType<Args & SeedFixtures<S>, WorkerArgs>;
}

type WithFixtures<T> = T extends TestType<infer Args, infer Worker> ? TestType<Args & SeedFixtures, Worker> : never;

/** Playwright's `test` with the fixtures `seed`, `seeds`, `rng` and `forCase`. */
export const test: WithFixtures<typeof playwrightTest> = withSeeds(playwrightTest);
