// Needs `ps`, which tells a running process from one that only waits to be reaped.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { port, survivors } from "../../conformance/test/port.js";
import { cliPath, scratchFolder } from "./run-cli.js";

test.each(["SIGINT", "SIGTERM"])("%s ends the port and its descendants too", async (signal) => {
  const pidFile = join(scratchFolder(), "pids");
  const cli = spawn(process.execPath, [cliPath, "conform", "--timeout", "60", "--", ...port("hangs", pidFile)]);
  await expect.poll(() => existsSync(pidFile) && survivors(pidFile).length, { timeout: 30_000 }).toBe(2);
  cli.kill(signal);
  expect(await once(cli, "exit")).toEqual([null, signal]);
  await expect.poll(() => survivors(pidFile), { timeout: 10_000 }).toEqual([]);
});
