// The values of one execution of a test, and the record of which were used.
import type { SeedGenerator } from "@seedpath/core";
import { checkDerivedSeed, checkTaskId } from "@seedpath/core/internal";
import { defaultRng, type Rng } from "@seedpath/random";
import { type Titles, taskId } from "./identity.js";
import type { DefaultSeeds, Run } from "./run.js";
import { type Seeded, seededBy } from "./seeded.js";

/** What every test receives. */
export interface SeedFixtures<S extends SeedGenerator = DefaultSeeds> extends Seeded<S> {
  /**
   * Returns the random values of a dataset case. They depend on the case's id, and not on its position or the test's
   * name.
   */
  readonly forCase: (id: string | number | bigint) => Seeded<S>;
}

/** What an adapter knows of the running test. */
export interface RunningTest {
  /** From `projectFile`. */
  file: string;
  /**
   * This is called only when the test uses its own seeds, so it may throw without affecting a test that uses only
   * `forCase`.
   */
  titles(): Titles;
  repeat: number;
}

/** What a failure reports. */
export interface Usage {
  globalSeed: string;
  repetition: number;
  /** Grows as the test runs. The test's own generator has no case id. */
  used: [caseId: string | undefined, seeds: SeedGenerator][];
}

/** One execution of a test. A retry is a new attempt, so its random stream starts again. */
export interface Attempt {
  fixtures: SeedFixtures<SeedGenerator>;
  usage: Usage;
  /**
   * Returns the next value for `Math.random`. It uses a separate random stream, so the values of `rng` do not change.
   */
  drawAmbient(): number;
}

const AMBIENT_PATH = "Math.random";

const ownTask = (test: RunningTest): string => taskId(test.file, test.titles());

export function startAttempt({ root, replayed }: Run, test: RunningTest): Attempt {
  const repetition = replayed ?? test.repeat;
  const used: Usage["used"] = [];
  const scope = (caseId?: string): SeedGenerator => {
    const seeds = root.forTask(caseId ?? ownTask(test)).forRepetition(repetition);
    used.push([caseId, seeds]);
    return seeds;
  };
  const forCase = (id: unknown): Seeded<SeedGenerator> => {
    const caseId = checkTaskId(id);
    return seededBy(() => scope(caseId));
  };
  let ambient: Rng | undefined;
  return {
    fixtures: Object.assign(seededBy(scope), { forCase }),
    usage: { globalSeed: String(root.globalSeed), repetition, used },
    drawAmbient() {
      ambient ??= defaultRng(checkDerivedSeed(scope().deriveSeed(AMBIENT_PATH), AMBIENT_PATH));
      return ambient.random();
    },
  };
}
