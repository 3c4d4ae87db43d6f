import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { toolchain } from "../../../tools/toolchains.js";
import { powerShellLine } from "../src/powershell.js";
import { replayCommand } from "../src/shell.js";
import { HOSTILE, OFFLINE } from "./project.js";

const unit = fc.constantFrom(..."a \"'`$\\%&|;#-@,(){}\n\t\u2018\u2019\u201a\u201b\u201c\u201d\u201e\u2013é🌱");
const WORDS = [
  HOSTILE,
  "",
  "--%",
  "--",
  "-a.b",
  "-a:b",
  "1e3",
  "0x10",
  "~",
  "*",
  "a b\\",
  '\\"',
  "%SEEDPATH_SEED%",
  "$HOME",
];
WORDS.push(...fc.sample(fc.string({ unit }), { seed: 20_260_101, numRuns: 150 }));

test("a replay command hands a POSIX shell every word unchanged, from where npm was started", () => {
  vi.stubEnv("INIT_CWD", "/");
  onTestFinished(() => vi.unstubAllEnvs());
  const words = ["", "'", "''", "a''", "!", "~", "=a", ...fc.sample(fc.string(), { seed: 20_260_101 })];
  const script = "console.log(JSON.stringify([process.cwd(), ...process.argv.slice(1)]))";
  const line = replayCommand("1", 0, [process.execPath, "-e", script, "--", ...words], "posix");
  expect(JSON.parse(execFileSync("sh", ["-c", line], { cwd: "/", encoding: "utf8" }))).toEqual([
    process.cwd(),
    ...words,
  ]);
});

// Legacy is how Windows PowerShell 5.1 and versions before 7.3 pass arguments.
test.for(["Legacy", "Standard"])("PowerShell's %s mode passes each word unchanged, and is left as it was", (mode) => {
  const start = realpathSync(mkdtempSync(join(tmpdir(), "seedpath-powershell-")));
  onTestFinished(() => rmSync(start, { recursive: true }));
  const folder = join(start, "it's [a] $folder");
  mkdirSync(folder);
  const show =
    "console.log(JSON.stringify([process.cwd(), process.env.SEEDPATH_SEED, process.env.TEXT, ...process.argv.slice(2)]))";
  writeFileSync(join(folder, "show.js"), show);
  // One awkward word changes how a whole command is passed, so the others get a command without any.
  const commands = [WORDS, WORDS.filter((word) => /^[^"]*[^"\\]$/.test(word) && word !== "--%")];
  const lines = commands.map((words) =>
    powerShellLine({ SEEDPATH_SEED: "-7", TEXT: HOSTILE }, [process.execPath, "show.js", ...words], folder),
  );
  expect(lines.map((line) => line.includes("SEEDPATH_ARGUMENTS"))).toEqual([true, false]);
  expect(lines.join("")).not.toMatch(/[\\#\n]/);

  const after =
    "ConvertTo-Json -Compress @($PWD.Path, $env:SEEDPATH_SEED, (Test-Path env:TEXT, env:SEEDPATH_ARGUMENTS))";
  const script = [`$PSNativeCommandArgumentPassing = '${mode}'`, ...lines, after].join("\n");
  const output = execFileSync(toolchain("powershell"), ["-NoProfile", "-NonInteractive", "-Command", script], {
    cwd: start,
    env: { ...OFFLINE, HOME: start, SEEDPATH_SEED: "5" },
    encoding: "utf8",
  });
  expect(
    output
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual([...commands.map((words) => [folder, "-7", HOSTILE, ...words]), [start, "5", [false, false]]]);
});
