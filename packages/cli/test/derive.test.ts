import { expect, test } from "vitest";
import { runCli } from "./run-cli.js";

const derive = (...args) => runCli(["derive", "--task", "t", ...args]);

test("prints one seed a line, and explains on standard error", async () => {
  const { status, stdout, stderr } = await derive(
    "--seed",
    "42",
    "--repetition",
    "0",
    "--explain",
    "agent",
    "\u{1F600}",
  );
  expect([status, stdout]).toEqual([0, "1353160734\n428197011\n"]);
  expect(stderr).toContain("SHA-256 of 42:t:0:agent is d0a7981e");
});

test("takes the scheme, constant seeds and large global seeds", async () => {
  expect((await derive("--seed", "42", "--constant", "--scheme", "wide", "agent")).stdout).toBe("3562909891735369\n");
  const { stdout } = await derive("--seed", "9007199254740993", "--repetition", "0", "--json", "agent");
  expect(JSON.parse(stdout)).toEqual([{ path: "agent", seed: 403163360 }]);
});

test.each([
  [["--seed", "42.0", "--constant", "a"], "is not a seed"],
  [["--seed", "42", "a"], "--repetition"],
  [["--seed", "42", "--repetition", "\x1b[31m", "a"], "\\u001b[31m"],
  [["--seed", "42", "--constant", "caf\ufffd"], "not UTF-8"],
])("refuses %j", async (args, message) => {
  expect(await derive(...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test.each(["derive", "plan", "verify", "diff"])("%s --help has an example", async (name) => {
  expect(await runCli([name, "--help"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`Example:\n  seedpath ${name} `),
  });
});
