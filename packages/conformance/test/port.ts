import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export const port = (...args: string[]) => [process.execPath, join(import.meta.dirname, "fixtures/port.js"), ...args];

/** The states of the port's processes that still run. One that has ended may stay listed until it is reaped. */
export function survivors(pidFile: string) {
  const pids = readFileSync(pidFile, "utf8").trim().replace(/\s+/g, ",");
  const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", pids], { encoding: "utf8" });
  if (error) throw error;
  return stdout.split(/\s+/).filter((state) => /^[^Z]/.test(state));
}
