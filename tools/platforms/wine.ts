// Runs Windows programs under Wine, with Node for Windows on their PATH.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { inEnvironment } from "../toolchains.js";

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Wine {
  /** The working directory, as Linux sees it. On drive C its name has a space and a letter outside ASCII. */
  folder: string;
  run(command: string[], variables?: Record<string, string>): Promise<Outcome>;
  /** Ends the processes of this one Wine, and removes its files. */
  stop(): void;
}

/** Wine shows Linux's own files there. */
export const onDriveZ = (path: string): string => `Z:${path.replaceAll("/", "\\")}`;

export async function startWine(): Promise<Wine> {
  if (spawnSync("wine", ["--version"]).error)
    throw new Error("Wine is missing. Install it with: bash .ci/install wine");
  const nodeFolder = dirname(inEnvironment("windows-node", "node.exe"));
  const scratch = mkdtempSync(join(tmpdir(), "seedpath-wine-"));
  const env = {
    ...process.env,
    // Wine reads file names and arguments in the locale's charset.
    LC_ALL: "C.UTF-8",
    WINEPREFIX: join(scratch, "prefix"),
    WINEPATH: onDriveZ(nodeFolder),
    NODE_OPTIONS: `--require ${JSON.stringify(onDriveZ(join(import.meta.dirname, "no-keep-alive.cjs")))}`,
    WINEDEBUG: "-all",
    // Wine would otherwise offer to download its .NET and its browser, and write menu entries in the home folder.
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };
  let runs = 0;

  async function runIn(cwd: string, command: string[], variables: Record<string, string> = {}): Promise<Outcome> {
    // Node for Windows cannot use a Unix pipe, so the output goes to files.
    const number = runs++;
    const [out, errors] = [join(scratch, `stdout-${number}`), join(scratch, `stderr-${number}`)];
    const descriptors = [openSync(out, "a"), openSync(errors, "a")];
    const child = spawn("wine", command, { cwd, env: { ...env, ...variables }, stdio: ["ignore", ...descriptors] });
    for (const descriptor of descriptors) closeSync(descriptor);
    const [status] = await once(child, "exit");
    return { status, stdout: readFileSync(out, "utf8"), stderr: readFileSync(errors, "utf8") };
  }

  function stop(): void {
    spawnSync("wineserver", ["-k"], { env, stdio: "ignore" });
    spawnSync("wineserver", ["-w"], { env, stdio: "ignore" });
    rmSync(scratch, { recursive: true, force: true });
  }

  mkdirSync(env.WINEPREFIX);
  // The server would otherwise end between two commands, and each would pay for a new start.
  execFileSync("wineserver", ["-p60"], { env, stdio: "ignore" });
  const { status, stderr } = await runIn(scratch, ["winecfg", "-v", "win10"]);
  if (status !== 0) {
    stop();
    throw new Error(`Wine could not be set up: ${stderr}`);
  }
  const folder = join(env.WINEPREFIX, "drive_c/my d\u00e9mo");
  mkdirSync(folder);
  return { folder, run: (command, variables) => runIn(folder, command, variables), stop };
}
