// Starts a process so that its descendants can be ended with it. POSIX has groups for that, and Windows has `taskkill`.
import { type ChildProcess, type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { join } from "node:path";
import spawn from "cross-spawn";

const HAS_GROUPS = process.platform !== "win32";

/** Node alone cannot start a `.cmd` file, which is what `npx`, `gradlew` and `mvn` are on Windows. */
export function startTree(program: string, args: string[]): ChildProcessWithoutNullStreams {
  return spawn(program, args, { detached: HAS_GROUPS }) as ChildProcessWithoutNullStreams;
}

export function killTree(child: ChildProcess): void {
  const { pid, exitCode, signalCode } = child;
  if (pid === undefined) return;
  if (HAS_GROUPS) {
    try {
      process.kill(-pid, "SIGKILL");
    } catch {
      // No member of the group is left.
    }
  } else if (exitCode === null && signalCode === null && !child.killed) {
    // The path is absolute, because Windows would look for a bare name in the working directory first.
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32/taskkill.exe");
    spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"], { stdio: "ignore", windowsHide: true });
    // The run must end even where `taskkill` is forbidden or fails.
    child.kill("SIGKILL");
  }
}
