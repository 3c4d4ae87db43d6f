import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { manifestOf } from "../../audit/test/runs.js";
import { port } from "../../conformance/test/port.js";
import { answer, serve } from "../../llm/test/fake-server.js";
import { runCli, runWithClosedPipes, scratchFile, scratchFolder } from "./run-cli.js";

const manifest = (options?) => manifestOf({ repetitions: 2000, ...options }).join("");

describe("when nobody reads its output", () => {
  test("a failed check still exits with 1, and a passed one with 0", async () => {
    const good = scratchFile("good.jsonl", manifest());
    const other = scratchFile("other.jsonl", manifest({ globalSeed: 1 }));
    const bad = scratchFile("bad.jsonl", manifest().replaceAll('"global_seed":42', '"global_seed":1'));
    const failing = [
      ["verify", bad],
      ["verify", bad, "--json"],
      ["verify", other, "--against", good],
      ["diff", good, other],
      ["diff", good, other, "--json"],
    ];
    expect(await Promise.all(failing.map(runWithClosedPipes))).toEqual(failing.map(() => 1));
    expect(await runWithClosedPipes(["verify", good])).toBe(0);
    expect(await runWithClosedPipes(["verify", `${good}.missing`])).toBe(2);
  });

  test("plan still replaces its file after a warning", async () => {
    const out = scratchFile("seeds.jsonl", "old");
    const args = ["plan", scratchFile("t.csv", "id\n7.0\n"), "--seed", "1", "--path", "p", "--out", out];
    expect(await runWithClosedPipes(args)).toBe(0);
    expect(readFileSync(out, "utf8")).toContain('"task_id":"7.0"');
  });

  test("conform still fails and writes JUnit", async () => {
    const junit = join(scratchFolder(), "reports/junit.xml");
    expect(await runWithClosedPipes(["conform", "--junit", junit, "--", ...port("crashes")])).toBe(1);
    expect(readFileSync(junit, "utf8")).toContain("<failure");
  });

  test("probe still writes its pin, and fails its check", async () => {
    const pin = join(scratchFolder(), "pin.json");
    async function probe(fingerprint, ...flags) {
      const { url } = await serve((request, response) =>
        answer(request, response, `${request.body.seed}`, { fingerprint }),
      );
      return runWithClosedPipes(["probe", "--provider", "llamacpp", "--base-url", url, "--model", "m", ...flags]);
    }
    expect([await probe("old", "--pin", pin), existsSync(pin)]).toEqual([0, true]);
    expect(await probe("new", "--check", pin)).toBe(1);
  });
});

test("a command after -- is run", async () => {
  expect(await runCli(["--", "conform", "--filter", "classic/basics"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("PARTIAL"),
  });
  expect((await runCli(["--", "conform", "--", ...port("crashes")])).status).toBe(1);
  expect((await runCli(["--", "--", "verify", "-"])).status).toBe(1);
});

test("a program that cannot be started gets a verdict", async () => {
  expect(await runCli(["conform", "--", join(import.meta.filename, "x")])).toEqual({
    status: 1,
    stdout: expect.stringMatching(/could not be started.*ENOTDIR[\s\S]*BROKEN/),
    stderr: "",
  });
});

describe("a generator's module", () => {
  const verifyWith = (source) =>
    runCli(["verify", "-", "--generator", scratchFile("generator.mjs", source)], { input: manifestOf().join("") });
  const core = JSON.stringify(new URL("../../core/dist/index.js", import.meta.url));

  test.for([
    [`export { DefaultSeedGenerator as default } from ${core};`, 0],
    ["export default 1;", 2],
  ])("that holds a timer does not keep verify from ending: %#", async ([source, status]) => {
    expect((await verifyWith(`setInterval(() => {}, 1000); ${source}`)).status).toBe(status);
  });

  test.for(["process.exit(0);", "await new Promise(() => {});"])("cannot make a pass with %s", async (source) => {
    expect(await verifyWith(source)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("before the command"),
    });
  });
});
