import { join } from "node:path";
import { buildManifest, DefaultSeedGenerator } from "@seedpath/core";
import { repositoryRoot, toolchain } from "../../toolchains.js";
import { bestOfAlternating, external, formatNanoseconds, type Round, type Row, timed } from "../measure.js";

const port = join(repositoryRoot, "packages/ports/python");

function inTypeScript(repetitions: number): Round {
  return timed(1, () => {
    const task = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t");
    const runs = Array.from({ length: repetitions }, (_, index) => task.forRepetition(index));
    for (const run of runs) {
      run.deriveSeed("agents/solver");
      run.deriveSeed("agents/judge", { perRepetition: false });
      run.gatherConfig();
    }
    buildManifest(runs);
  });
}

function inPython(repetitions: number): Round {
  return external("env", [
    `PYTHONPATH=${port}/src`,
    toolchain("python"),
    join(port, "bench_manifest.py"),
    `${repetitions}`,
  ]);
}

/** Linear work takes 10 times as long and quadratic work 100 times. Memory management adds a little to the first. */
async function growth(name: string, roundOf: (repetitions: number) => Round): Promise<Row> {
  const [small, large] = await bestOfAlternating([roundOf(10_000), roundOf(100_000)], 3);
  const result = `${(large / small).toFixed(1)}x the time of 10,000`;
  return { name, ours: formatNanoseconds(large), result, target: "under 15x", met: large / small < 15 };
}

export default async function manifest(): Promise<Row[]> {
  return [
    await growth("`gatherConfig` and `buildManifest`, 100,000 repetitions", inTypeScript),
    await growth("Python `gather_config` and `build_manifest`, 100,000 repetitions", inPython),
  ];
}
