// A small project outside the repository, with the built umbrella package installed as a copy.
import { execFile } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { DefaultSeedGenerator } from "@seedpath/core";
import { defaultRng } from "@seedpath/random";
import { repositoryRoot } from "../../../tools/toolchains.js";

const HELPERS = `
  const record = (label, values) =>
    appendFileSync(process.env.RECORDS, JSON.stringify([label, values]) + "\\n");
  const valuesOf = ({ seed, seeds, rng }) => ({ seed, named: seeds.deriveSeed("agent"), draw: rng.random() });
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
`;

export const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");

/** What `valuesOf` must record for a task, worked out without the package under test. */
export function valuesOfTask(task, { globalSeed = 0, repetition = 0, scheme = "classic" } = {}) {
  const seeds = new DefaultSeedGenerator({ globalSeed, scheme }).forTask(task).forRepetition(repetition);
  const draw = defaultRng(seeds.deriveSeed("rng")).random();
  return { seed: seeds.deriveSeed("seed"), named: seeds.deriveSeed("agent"), draw };
}

export const valuesOfName = (parts, options?) =>
  valuesOfTask(parts.map((part) => `${Buffer.byteLength(part)}:${part},`).join(""), options);

export const replayCommands = (output) => [...new Set(output.match(/(?<=Replay: ).*/g))];

/** A folder for projects, whose node_modules has the umbrella and links to everything else. */
export function createWorkspace() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "seedpath-runners-")));
  const modules = join(folder, "node_modules");
  for (const part of ["package.json", "dist"]) {
    cpSync(join(repositoryRoot, part), join(modules, "seedpath", part), { recursive: true });
  }
  for (const name of readdirSync(join(repositoryRoot, "node_modules"))) {
    if (/^(@seedpath|seedpath|\.(?!bin$).*)$/.test(name)) continue;
    symlinkSync(join(repositoryRoot, "node_modules", name), join(modules, name));
  }
  return {
    project: (runner, tests, options?) => createProject(mkdtempSync(join(folder, "project-")), runner, tests, options),
    remove: () => rmSync(folder, { recursive: true }),
  };
}

/** `tests` maps paths under test/ to their source. `setUp` adds the line that `random` needs. */
function createProject(folder, runner, tests, { setUp = false, files = {} } = {}) {
  const sources = Object.entries(tests).map(([path, source]) => [`test/${path}`, runner.header + HELPERS + source]);
  const all = { "package.json": JSON.stringify({ type: runner.type }), ...runner.config(setUp), ...files };
  for (const [path, text] of [...Object.entries(all), ...sources]) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  let runs = 0;

  function execute([program, ...args], { env = {}, cwd = "." } = {}) {
    const RECORDS = join(folder, `records-${runs++}.jsonl`);
    writeFileSync(RECORDS, "");
    const programs = [dirname(runner.node ?? process.execPath), join(folder, "../node_modules/.bin")];
    // Nothing else is inherited: the outer Vitest and npm leave variables that change what a runner does.
    const base = { PATH: [...programs, process.env.PATH].join(delimiter), HOME: folder, TMPDIR: dirname(folder) };
    const options = { cwd: join(folder, cwd), env: { ...base, npm_config_offline: "true", RECORDS, ...env } };
    return new Promise((resolve) => {
      execFile(program, args, options, (error, stdout, stderr) => {
        const records = readFileSync(RECORDS, "utf8")
          .split("\n")
          .filter(Boolean)
          .map((line) => JSON.parse(line));
        const output = stripVTControlCharacters(stdout + stderr);
        resolve({ passed: !error, output, records, values: Object.fromEntries(records) });
      });
    });
  }

  return {
    folder,
    run: (args = [], options?) => execute([...runner.command(setUp), ...args], options),
    paste: (line, options?) => execute(["sh", "-c", line], options),
  };
}
