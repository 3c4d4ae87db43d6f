// The conformance operations of the `tests` profile, on the module that gives every adapter its values.
import { posix, win32 } from "node:path";
import type { SeedGenerator } from "@seedpath/core";
import { startAttempt } from "./attempt.js";
import { nodeIdSeed, pathInProject, taskId } from "./identity.js";
import { openRun, type Run } from "./run.js";
import { type Seeded, seededFile } from "./seeded.js";

interface Name {
  file: string;
  suites: string[];
  title: string;
}

interface InRun {
  env: Record<string, string>;
  repeat: string;
}

function project_file({ platform, path, roots }: { platform: string; path: string; roots: string[] }): string {
  const paths = platform === "windows" ? win32 : posix;
  return pathInProject(path, (folder) => roots.some((root) => paths.relative(root, folder) === ""), paths);
}

const runOf = ({ env }: Pick<InRun, "env">): Run => openRun("the tests profile", {}, env);

function fixturesOf(input: InRun, { file, suites, title }: Name) {
  return startAttempt(runOf(input), { file, titles: () => [...suites, title], repeat: Number(input.repeat) }).fixtures;
}

function valuesOf({ seed, seeds, rng }: Seeded<SeedGenerator>): Record<string, string> {
  const bits = Buffer.alloc(8);
  bits.writeDoubleBE(rng.random());
  return {
    seed: String(seed),
    named: String(seeds.deriveSeed("agent")),
    constant: String(seeds.deriveSeed("agent", { perRepetition: false })),
    rng: bits.toString("hex"),
  };
}

const ANY_TEST: Name = { file: "any.test.js", suites: [], title: "any" };

export const profiles = {
  tests: {
    project_file,
    task_id: ({ file, suites, title }: Name) => taskId(file, [...suites, title]),
    test_values: (input: InRun & Name) => valuesOf(fixturesOf(input, input)),
    case_values: (input: InRun & { id: string }) => valuesOf(fixturesOf(input, ANY_TEST).forCase(input.id)),
    file_values: (input: Pick<InRun, "env"> & { file: string }) => valuesOf(seededFile(runOf(input), input.file)),
    node_id_seed: ({ id }: { id: string }) => String(nodeIdSeed(id)),
  },
};
