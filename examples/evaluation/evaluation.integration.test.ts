import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type LocalServer, makeTinyModel, startLlamaServer } from "../../tools/llm/servers.js";
import { repositoryRoot, toolsFolder } from "../../tools/toolchains.js";

const smollm = join(toolsFolder, "smollm.gguf");
const trained = existsSync(smollm);
const project = mkdtempSync(join(tmpdir(), "seedpath-evaluation-"));
const TWO = "poet,teacher";
const THREE = "pirate,poet,teacher";
const QUESTION = "largest-planet";

const run = (program, args, more = {}) =>
  execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe", ...more });
const seedpath = (...args) => run(join(project, "node_modules/.bin/seedpath"), args);
const read = (path) => readFileSync(join(project, path), "utf8");
const parsed = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const diff = (from, to) => JSON.parse(seedpath("diff", "--json", `${from}.jsonl`, `${to}.jsonl`));
const verify = (name) => JSON.parse(seedpath("verify", "--json", "--seed", "42", `${name}.jsonl`));
const recordings = () =>
  Object.fromEntries(readdirSync(join(project, "recordings")).map((name) => [name, read(`recordings/${name}`)]));

function install() {
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", project], { cwd: repositoryRoot });
  const [tarball] = readdirSync(project);
  const { version } = JSON.parse(readFileSync(join(repositoryRoot, "node_modules/openai/package.json"), "utf8"));
  writeFileSync(join(project, "package.json"), "{}");
  run("npm", ["install", "--prefer-offline", `./${tarball}`, `openai@${version}`]);
  for (const file of ["evaluate.mjs", "questions.json"]) {
    copyFileSync(join(import.meta.dirname, file), join(project, file));
  }
}

describe(`the evaluation on ${trained ? "SmolLM2-135M-Instruct" : "the tiny random model"}`, () => {
  let server: LocalServer;
  const [results, recordedBy] = [{}, {}];

  function evaluate(mode, name, ...more) {
    const args = ["evaluate.mjs", `${server.url}/v1`, `${name}.jsonl`, ...more];
    return parsed(run(process.execPath, args, { env: { ...process.env, SEEDPATH_RECORDINGS_MODE: mode } }));
  }

  // Everything that needs the server happens here, so each test below runs with it stopped.
  beforeAll(async () => {
    install();
    // Nothing reads the server's log during a synchronous run, and a full pipe would block it.
    server = await startLlamaServer(trained ? smollm : makeTinyModel(project), { extraArgs: ["--log-disable"] });
    try {
      for (const [name, agents] of Object.entries({ two: TWO, three: THREE })) {
        results[name] = evaluate("record", name, agents);
        recordedBy[name] = recordings();
      }
      results.live = evaluate("off", "live", "teacher", QUESTION);
    } finally {
      await server.stop();
    }
  });
  afterAll(() => rmSync(project, { recursive: true, force: true }));

  test("each step of each agent has its own seed, the judge has one a question, and the requests carried them", () => {
    const calls = parsed(read("two.jsonl"));
    const seedsOf = (constant) => new Set(calls.filter((call) => call.constant === constant).map(({ seed }) => seed));
    expect([calls.length, seedsOf(false).size, seedsOf(true).size]).toEqual([54, 36, 3]);
    for (const { recording, seed } of calls)
      expect(JSON.parse(recordedBy.two[`${recording}.json`]).request.body.seed).toBe(seed);
    expect(results.two.map(({ call }) => call)).toEqual(Array(18).fill(expect.stringMatching(/^look_up\(\w+\)$/)));
    expect(verify("two")).toMatchObject({ ok: true, tasks: 3, repetitions: 3 });
  });

  test("a third agent, put first, moves no other's result or recording, and only its calls reach the server", () => {
    expect(results.three.filter(({ agent }) => agent !== "pirate")).toEqual(results.two);
    expect(recordedBy.three).toMatchObject(recordedBy.two);
    const fresh = parsed(read("three.jsonl")).filter(({ replayed }) => !replayed);
    expect(fresh.filter(({ path }) => path !== "judge").map(({ path }) => path.split("/")[1])).toEqual(
      Array(18).fill("pirate"),
    );
    expect(Object.keys(recordedBy.three)).toHaveLength(Object.keys(recordedBy.two).length + fresh.length);
    expect(diff("two", "three")).toMatchObject({ ok: true, removed: [], changed: [] });
  });

  test("one question alone, asked of the server again, makes the same calls and gets the same replies", () => {
    expect(results.live).toEqual(results.two.filter(({ id, agent }) => id === QUESTION && agent === "teacher"));
    expect(verify("live").calls).toMatchObject({ total: 9, answered: 9 });
    expect(diff("two", "live")).toMatchObject({ ok: true, added: [], unchanged: 9 });
  });

  test("the whole run replays offline", async () => {
    await expect(fetch(`${server.url}/health`)).rejects.toThrow();
    expect(evaluate("replay", "offline", THREE)).toEqual(results.three);
    expect(verify("offline").calls).toMatchObject({ total: 81, replayed: 81 });
    expect(recordings()).toEqual(recordedBy.three);
  });

  test("prune finds the recordings of the agent that is no longer wanted", () => {
    const unused = seedpath("recordings", "prune", "recordings", "--keep", "two.jsonl").trim().split("\n");
    expect(unused.map((path) => basename(path))).toEqual(
      Object.keys(recordedBy.three).filter((name) => !(name in recordedBy.two)),
    );
  });

  test("a replay without its recordings fails, and so does a run without its arguments", () => {
    expect(() => evaluate("replay", "none", "lawyer")).toThrow("recording-missing");
    expect(() => evaluate("replay", "none")).toThrow("Usage");
  });
});
