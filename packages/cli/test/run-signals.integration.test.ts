// Needs POSIX signals.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, test } from "vitest";
import { serve } from "../../llm/test/fake-server.js";
import { cliPath, runCli, scratchFolder } from "./run-cli.js";
import { asking, flags, program } from "./run-programs.js";

async function started(code, ...more) {
  const { url } = await serve();
  const args = [cliPath, ...flags(`${url}/v1`), ...more, ...program(code)];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "ignore"] });
  await once(child.stdout, "data");
  return child;
}

test.each(["SIGINT", "SIGTERM", "SIGHUP"])("%s reaches the command, which can still make calls", async (signal) => {
  const last = "await fetch(process.env.SEEDPATH_BASE_URL + '/chat/completions', { method: 'POST', body: '{}' })";
  const child = await started(
    `process.on("${signal}", async () => process.exit((${last}).status - 195)); console.log(); process.stdin.resume()`,
  );
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([5, null]);
});

test("a command that Ctrl-C ends takes run with it, so that a shell leaves its loop", async () => {
  const child = await started("console.log(); process.stdin.resume()");
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
});

test("a run that is killed leaves a log that verifies", async () => {
  const log = join(scratchFolder(), "calls.jsonl");
  const child = await started(asking({}, 10_000), "--log", log);
  child.kill("SIGKILL");
  await once(child, "close");
  expect(await runCli(["verify", log])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^OK/) });
});

test("a command that was killed gives the status that a shell would", async () => {
  const { url } = await serve();
  const result = await runCli([
    ...flags(`${url}/v1`),
    ...program(`${asking({}, 1)} process.kill(process.pid, "SIGKILL")`),
  ]);
  expect(result).toMatchObject({ status: 137, stderr: expect.stringMatching(/1 seeded/) });
});
