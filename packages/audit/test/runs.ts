import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";

/** The generators of a run, one for each task and repetition. */
export function runOf({
  tasks = ["a", "b"],
  repetitions = 3,
  paths = ["solver"],
  constants = ["judge"],
  ...options
} = {}) {
  const root = new DefaultSeedGenerator({ globalSeed: 42, ...options });
  return tasks.flatMap((task) =>
    Array.from({ length: repetitions }, (_, repetition) => {
      const run = root.forTask(task).forRepetition(repetition);
      for (const path of paths) run.deriveSeed(path);
      for (const path of constants) run.deriveSeed(path, { perRepetition: false });
      return run;
    }),
  );
}

/** A manifest as a list of lines, which is also a source. */
export const manifestOf = (options?) => buildManifest(runOf(options)).split(/(?<=\n)/);

/** The same run as MASEval records it, with both kinds of seed in one object. */
export const resultsOf = (options?) => runOf(options).map((run) => `${JSON.stringify(run.gatherConfig())}\n`);
