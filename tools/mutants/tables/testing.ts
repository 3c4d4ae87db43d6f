import type { Mutant } from "../mutant.js";

type Patch = [name: string, find: string, replace: string];

const inFile = (file: string, patches: Patch[]): Mutant[] =>
  patches.map(([name, find, replace]) => ({
    name,
    profile: "tests",
    file: `packages/testing/src/${file}`,
    find,
    replace,
  }));

export default [
  ...inFile("identity.ts", [
    ["absolute-file", "paths.relative(root, path).replaceAll", "path.replaceAll"],
    ["backslashes-kept", '.replaceAll(paths.sep, "/")', ""],
    ["backslashes-replaced-on-posix", "replaceAll(paths.sep,", 'replaceAll("\\\\",'],
    ["own-folder-skipped", "let root = paths.dirname(path);", "let root = paths.dirname(paths.dirname(path));"],
    ["absolute-without-manifest", "return paths.basename(path);", "return path;"],
    ["titles-joined-with-spaces", 'counted.map(netstring).join("")', 'netstring(counted.join(" "))'],
    ["file-left-out", "netstring(file) + titlesKey(titles)", "titlesKey(titles)"],
    ["empty-suite-kept", 'title !== "" || depth === titles.length - 1', "true"],
    ["empty-title-dropped", " || depth === titles.length - 1", ""],
    ["node-id-masked", '"node id")), 0)', '"node id")), 0) & 0x7fffffff'],
  ]),
  ...inFile("seeded.ts", [
    ["rng-from-seed", 'derive("rng")', 'derive("seed")'],
    ["constant-seed", "deriveSeed(path)", "deriveSeed(path, { perRepetition: false })"],
    ["bare-file-as-task", "taskId(file, [])", "file"],
  ]),
  ...inFile("attempt.ts", [
    ["repeats-alike", "replayed ?? test.repeat", "replayed ?? 0"],
    ["replay-zero-ignored", "replayed ?? test.repeat", "replayed || test.repeat"],
    ["replay-as-offset", "replayed ?? test.repeat", "(replayed ?? 0) + test.repeat"],
    ["case-within-test", "caseId ?? ownTask(test)", 'ownTask(test) + (caseId ?? "")'],
    ["empty-case-id-ignored", "caseId ?? ownTask(test)", "caseId || ownTask(test)"],
  ]),
  ...inFile("run.ts", [
    ["empty-seed-refused", 'text || "0"', 'text ?? "0"'],
    ["lenient-seed", 'parseSeed(text || "0")', "Number(text) || 0"],
    ["lenient-repetition", "/^(0|[1-9][0-9]*)$/.test(text) && ", ""],
  ]),
] satisfies Mutant[];
