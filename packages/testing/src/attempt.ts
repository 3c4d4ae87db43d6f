// All that the adapters share. Each only tells this module which test is running, and prints its report.
import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkTaskId } from "@seedpath/core/internal";
import { type Titles, taskId } from "./identity.js";
import { formatReport } from "./report.js";
import type { DefaultSeeds, Run } from "./run.js";
import { type Seeded, seededBy } from "./seeded.js";
import type { TitleCounts } from "./twins.js";

/** What every test receives. */
export interface SeedFixtures<S extends SeedGenerator = DefaultSeeds> extends Seeded<S> {
  /** The values of a dataset case. They depend on its id, and not on its row or the test's name. */
  readonly forCase: (id: string | number | bigint) => Seeded<S>;
}

/** What an adapter knows of the running test. */
export interface RunningTest {
  /** From `projectFile`. */
  file: string;
  /** Called only when the test uses its own seeds, so it may refuse without harming a test that uses `forCase`. */
  titles(): Titles;
  /** Absent where the runner itself refuses two tests of one name. */
  counts?: TitleCounts;
  repeat: number;
}

/** One execution of a test. A retry is a new attempt, which is what restarts its stream. */
export interface Attempt {
  fixtures: SeedFixtures<SeedGenerator>;
  /** What to print when it fails, given the words of a command that runs this test alone. */
  report(command: string[]): string;
}

function ownTask(test: RunningTest): string {
  const titles = test.titles();
  if (!test.counts?.isShared(titles)) return taskId(test.file, titles);
  const name = titles.map((title) => JSON.stringify(title)).join(" > ");
  throw new SeedingError(
    "duplicate-test",
    `${test.file} has more than one test named ${name}, and they would share their seeds. ` +
      "Give each its own title, or take the seeds from forCase(id).",
  );
}

export function startAttempt({ root, replayed }: Run, test: RunningTest): Attempt {
  const repetition = replayed ?? test.repeat;
  const used: [caseId: string | undefined, seeds: SeedGenerator][] = [];
  const scope = (caseId?: string): SeedGenerator => {
    const seeds = root.forTask(caseId ?? ownTask(test)).forRepetition(repetition);
    used.push([caseId, seeds]);
    return seeds;
  };
  const forCase = (id: unknown): Seeded<SeedGenerator> => {
    const caseId = checkTaskId(id);
    return seededBy(() => scope(caseId));
  };
  return {
    fixtures: Object.assign(seededBy(scope), { forCase }),
    report: (command) => formatReport({ globalSeed: String(root.globalSeed), repetition, used, command }),
  };
}
