import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TIMEOUT_SECONDS = 60;

/**
 * An environment that differs as a colleague's machine might. Turkish differs from most locales in letter case and in
 * numbers.
 */
function otherSurroundings(folder: string): NodeJS.ProcessEnv {
  const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return {
    PWD: folder,
    INIT_CWD: folder,
    LC_ALL: locale.startsWith("tr") ? "en_US.UTF-8" : "tr_TR.UTF-8",
    TZ: timeZone === "Pacific/Kiritimati" ? "UTC" : "Pacific/Kiritimati",
  };
}

/**
 * Returns the module's seeds as another process derives them, or the reason why it could not. That process has ended
 * when this returns.
 */
export function sampleInSecondProcess(module: string, scratch: string): string[] | string {
  const folder = join(scratch, "elsewhere");
  const resultFile = join(scratch, "sample.json");
  mkdirSync(folder);
  const script = fileURLToPath(new URL("sample-generator.js", import.meta.url));
  const { status, signal, error } = spawnSync(
    process.execPath,
    [...process.execArgv, script, resolve(module), folder, resultFile],
    {
      env: { ...process.env, ...otherSurroundings(folder) },
      stdio: "ignore",
      timeout: TIMEOUT_SECONDS * 1000,
      killSignal: "SIGKILL",
    },
  );
  if (existsSync(resultFile)) return JSON.parse(readFileSync(resultFile, "utf8"));
  return error ? `it did not finish (${error.message}).` : `it ended early, with ${signal ?? `status ${status}`}.`;
}
