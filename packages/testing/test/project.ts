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
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";

const HELPERS = `
  const record = (label, values) =>
    appendFileSync(process.env.RECORDS, JSON.stringify([label, values]) + "\\n");
  const valuesOf = ({ seed, seeds, rng }) => ({ seed, named: seeds.deriveSeed("agent"), draw: rng.random() });
  const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
`;

export const OFFLINE = {
  npm_config_offline: "true",
  DO_NOT_TRACK: "1",
  DENO_NO_UPDATE_CHECK: "1",
  POWERSHELL_TELEMETRY_OPTOUT: "1",
  POWERSHELL_UPDATECHECK: "Off",
};

/** A title in which every shell and every name filter finds something of its own. */
export const HOSTILE = `"x" 'y' \u2018; touch hacked \u2019\u201d $(touch hacked) \`touch hacked\` $HOME %PATH% & ! a+b? [z]{2}|.* ^\\d # %s; é🌱\n\tend`;

export const fixture = (name) => readFileSync(join(import.meta.dirname, "fixtures", name), "utf8");

export const replayCommands = (output) => [...new Set(output.match(/(?<=Replay: ).*/g))];

/** A folder for projects, whose node_modules has the umbrella and links to everything else. */
export function createWorkspace() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "seedpath-runners-")));
  const modules = join(folder, "node_modules");
  for (const part of ["package.json", "dist"]) {
    cpSync(join(repositoryRoot, part), join(modules, "seedpath", part), { recursive: true });
  }
  // Mocha looks for what --require names from its own folder, so a link to it will not do.
  for (const name of ["mocha", ".bin"]) {
    cpSync(join(repositoryRoot, "node_modules", name), join(modules, name), {
      recursive: true,
      verbatimSymlinks: true,
    });
  }
  for (const name of readdirSync(join(repositoryRoot, "node_modules"))) {
    if (/^(@seedpath|seedpath|mocha|\..*)$/.test(name)) continue;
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
    const programs = [
      dirname(runner.program ?? process.execPath),
      dirname(process.execPath),
      join(folder, "../node_modules/.bin"),
    ];
    // Nothing else is inherited: the outer Vitest and npm leave variables that change what a runner does.
    const base = { PATH: [...programs, process.env.PATH].join(delimiter), HOME: folder, TMPDIR: dirname(folder) };
    const options = { cwd: join(folder, cwd), env: { ...base, ...OFFLINE, RECORDS, ...env } };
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
    pasteInPowerShell: (line, options?) =>
      execute([toolchain("powershell"), "-NoProfile", "-NonInteractive", "-Command", line], options),
  };
}
