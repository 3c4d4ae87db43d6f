import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { linesOf } from "../../llm/test/agent-runs.js";
import { serve } from "../../llm/test/fake-server.js";
import { cliPath, runCli, scratchFolder } from "./run-cli.js";
import { asking, flags, program } from "./run-programs.js";

test("it seeds each call, leaves standard output to the command, and replays offline", async () => {
  const { url, requests, stop } = await serve();
  const folder = scratchFolder();
  const run = (name, now, ...more) =>
    runCli(
      [
        ...flags(`${url}/v1`),
        "--recordings",
        join(folder, "rec"),
        "--ignore-pattern",
        "at \\d+",
        "--log",
        join(folder, name),
        ...more,
        ...program(asking()),
      ],
      { env: { NOW: now } },
    );
  const first = await run("first", "1");
  expect([first.status, first.stderr, new Set(first.stdout.trim().split("\n")).size]).toEqual([
    0,
    "seedpath: 3 calls: 3 seeded.\n",
    3,
  ]);
  expect(requests.map(({ body, headers }) => [body.seed, headers.authorization])).toEqual(
    linesOf(join(folder, "first")).map(({ seed }) => [seed, "Bearer mine"]),
  );
  await run("first", "1", "--repetition", "1");
  expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(6);
  expect((await runCli(["verify", join(folder, "first"), "--seed", "42"])).status).toBe(0);

  await stop();
  expect(await run("replay", "2", "--mode", "replay")).toEqual({
    status: 0,
    stdout: first.stdout,
    stderr: "seedpath: 3 calls: 3 replayed.\n",
  });
  const missed = await run("missed", "2", "--mode", "replay", "--repetition", "2");
  expect([missed.status, missed.stderr]).toEqual([1, expect.stringContaining("There is no recording")]);
  expect(readdirSync(join(folder, "rec"))).toHaveLength(6);
});

test("a program's own seed is kept with a warning that names the flag, or replaced", async () => {
  const { url, requests } = await serve();
  const kept = await runCli([...flags(`${url}/v1`), ...program(asking({ seed: 1234 }))]);
  expect(kept.stderr).toMatch(
    /^warning: .*--replace-seeds.*\nseedpath: 3 calls: 3 sent with the program's own seed.\n$/,
  );
  await runCli([...flags(`${url}/v1`), "--replace-seeds", ...program(asking({ seed: 1234 }))]);
  expect(new Set(requests.map(({ body }) => body.seed)).size).toBe(4);
});

test("a program's own call log says what the server got, or is refused", async () => {
  const { url, requests } = await serve();
  const folder = scratchFolder();
  const logging = (name) => `
    import { DefaultSeedGenerator } from "@seedpath/core";
    import { CallLog, seededFetch } from "@seedpath/llm";
    const seeds = new DefaultSeedGenerator({ globalSeed: 7 }).forTask("t").forRepetition(0);
    const log = new CallLog(${JSON.stringify(join(folder, name))});
    const send = seededFetch({ provider: "openai-chat", seeds, name: "agent", log });
    await (await send(process.env.SEEDPATH_BASE_URL + "/chat/completions", { method: "POST", body: "{}" })).text();`;

  expect((await runCli([...flags(`${url}/v1`), ...program(logging("kept"))])).status).toBe(0);
  expect(linesOf(join(folder, "kept"))).toMatchObject([{ sent_seed: requests[0].body.seed }]);

  const replaced = await runCli([...flags(`${url}/v1`), "--replace-seeds", ...program(logging("replaced"))]);
  expect([replaced.status, replaced.stderr]).toEqual([1, expect.stringContaining("seeds that the server never got")]);
  expect([requests.length, existsSync(join(folder, "replaced"))]).toEqual([1, false]);
});

test("under --replace-seeds, a program can replay its own recordings but cannot add to them", async () => {
  const { url } = await serve();
  const opening = `
    import { Recordings } from "@seedpath/llm";
    for (const mode of ["record", "refresh", "replay", "off"]) {
      try {
        console.log(new Recordings("replies", { mode }).mode);
      } catch (error) {
        console.log(error.message);
      }
    }`;
  const outcomes = async (...more) =>
    (await runCli([...flags(`${url}/v1`), ...more, ...program(opening)])).stdout.trimEnd().split("\n");
  const refusal = expect.stringMatching(/seeds that the server never got.*--recordings/);
  expect(await outcomes("--replace-seeds")).toEqual([refusal, refusal, "replay", "off"]);
  expect(await outcomes()).toEqual(["record", "refresh", "replay", "off"]);
});

test.each([
  [
    "made no call",
    "await fetch(process.env.SEEDPATH_BASE_URL + '/models')",
    1,
    /No LLM call of the command reached the proxy.*OPENAI_BASE_URL/,
  ],
  ["failed before a call", "process.exit(7)", 7, /No LLM call/],
  ["failed after a call", `${asking({}, 1)} process.exit(3)`, 3, /^seedpath: 1 call: 1 seeded.\n$/],
])("the exit status of a command that %s", async (_name, code, status, stderr) => {
  const { url } = await serve();
  expect(await runCli([...flags(`${url}/v1`), ...program(code)])).toMatchObject({
    status,
    stderr: expect.stringMatching(stderr),
  });
});

// `run` finds the library's advice by its text, so rewording that advice must fail here.
test("a path that the provider lacks gets advice about flags, not about the library's options", async () => {
  const { url } = await serve();
  const posting = `await fetch(process.env.SEEDPATH_BASE_URL + "/own-chat", { method: "POST", body: '{"messages":[{"role":"user","content":"Hi"}]}' })`;
  const replay = ["--recordings", scratchFolder(), "--mode", "replay"];
  const { stderr } = await runCli([...flags(`${url}/v1`), ...replay, ...program(posting)]);
  expect(stderr).toContain("Choose a --provider that has this path, or record with --calls all.");
});

test("arguments and standard input reach the command as they are, and a network proxy is passed by", async () => {
  const { url } = await serve();
  const code =
    "process.stdin.pipe(process.stdout); console.log(JSON.stringify([...process.argv.slice(1), process.env.NO_PROXY]))";
  const env = { HTTP_PROXY: url, no_proxy: "a.test" };
  const { stdout } = await runCli([...flags(url), ...program(code), "--", "--seed", "$HOME; x"], { input: "in", env });
  expect(stdout).toBe('["--seed","$HOME; x","a.test,127.0.0.1"]\nin');
});

test("bad usage stops it before the command starts", async () => {
  const { url } = await serve();
  const marker = join(scratchFolder(), "started");
  const command = program(`(await import("node:fs")).writeFileSync(${JSON.stringify(marker)}, "")`);
  const cases = [
    [flags(url, "anthropic"), "pass --recordings FOLDER, or pass --on-unsupported warn"],
    [flags(url, "opnai"), "no provider"],
    [flags("localhost:8080"), "http://"],
    [flags(`${url}?key=secret`), "query"],
    [flags(url.replace("//", "//me:secret@")), "password"],
    [[...flags(url), "--mode", "replay"], "need --recordings"],
    [[...flags(url), "--ignore-pattern", "("], "regular expression"],
    [[...flags(url), "--port", new URL(url).port], "EADDRINUSE"],
    [[...flags(url), "--log", cliPath], "holds something else"],
  ];
  for (const [args, message] of cases) {
    const { status, stderr } = await runCli([...args, ...command]);
    expect([status, stderr, stderr.includes("secret")]).toEqual([2, expect.stringContaining(message), false]);
  }
  expect(existsSync(marker)).toBe(false);
  expect(await runCli([...flags(url), "--", "no-such-program"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no such program"),
  });
});
