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
const TWO = "terse,teacher";
const THREE = "pirate,terse,teacher";
// Its expected answer is longer than an agent may reply, so it fails on any model.
const FAILED = "digits-of-pi/1/teacher";

const run = (program, args, more = {}) =>
  execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe", ...more });
const seedpath = (...args) => run(join(project, "node_modules/.bin/seedpath"), args);
const read = (path) => readFileSync(join(project, path), "utf8");
const linesOf = (path) => read(path).trimEnd().split("\n");
const resultsOf = (out) => linesOf(`${out}/results.jsonl`).map((line) => JSON.parse(line));
const diff = (from, to) => JSON.parse(seedpath("diff", "--json", `${from}/seeds.jsonl`, `${to}/seeds.jsonl`));
const recordingsIn = (folder) =>
  Object.fromEntries(readdirSync(join(project, folder)).map((name) => [name, read(`${folder}/${name}`)]));
const fileOf = (recordings, replyId) => Object.keys(recordings).find((name) => recordings[name].includes(replyId));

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
  let [model, recordedByTwo, recordedByThree] = [smollm, {}, {}];
  const printed = {};

  function evaluate(mode, agents, out, ...more) {
    const args = ["evaluate.mjs", "--base-url", `${server.url}/v1`, "--agents", agents, "--out", out, ...more];
    return run(process.execPath, args, { env: { ...process.env, SEEDPATH_RECORDINGS_MODE: mode } });
  }

  // Everything that needs the server happens here, so each test below runs with it stopped.
  beforeAll(async () => {
    install();
    if (!trained) model = makeTinyModel(project);
    // Nothing reads the server's log during a synchronous run, and a full pipe would block it.
    server = await startLlamaServer(model, { extraArgs: ["--log-disable"] });
    try {
      printed.two = evaluate("record", TWO, "two");
      recordedByTwo = recordingsIn("recordings");
      printed.three = evaluate("record", THREE, "three");
      recordedByThree = recordingsIn("recordings");
      printed.live = evaluate("record", TWO, "live", "--only", FAILED, "--recordings", "fresh");
    } finally {
      await server.stop();
    }
  });
  afterAll(() => rmSync(project, { recursive: true, force: true }));

  test("each answer has its own seed, the judge has one a question, and the requests carried them", () => {
    const results = resultsOf("two");
    expect(printed.two).toContain(`of 18 passed on ${basename(model)}`);
    expect(new Set(results.map(({ answer }) => answer.seed)).size).toBe(18);
    expect(new Set(results.map(({ verdict }) => verdict.seed)).size).toBe(3);
    for (const { id, seed } of results.flatMap(({ answer, verdict }) => [answer, verdict])) {
      expect(JSON.parse(recordedByTwo[fileOf(recordedByTwo, id)]).request.body.seed).toBe(seed);
    }
  });

  test("the manifest holds the seeds that were sent, verifies, and equals the plan", () => {
    const rows = linesOf("two/seeds.jsonl").map((line) => JSON.parse(line));
    for (const { case: name, answer, verdict } of resultsOf("two")) {
      const [task, repetition, agent] = name.split("/");
      const row = rows.find(({ task_id, rep_index }) => task_id === task && rep_index === Number(repetition));
      expect([row.seeds[`agents/${agent}`], row.constant_seeds.judge]).toEqual([answer.seed, verdict.seed]);
    }
    expect(seedpath("verify", "two/seeds.jsonl")).toContain("all match");
    const paths = ["--path", "agents/teacher", "--path", "agents/terse", "--constant", "judge"];
    const plan = seedpath("plan", "questions.json", "--seed", "42", "--repetitions", "3", ...paths);
    expect(plan).toBe(read("two/seeds.jsonl"));
  });

  test("a third agent, put first, adds its own seeds and moves no other", () => {
    const { added, removed, changed } = diff("two", "three");
    expect(added.map(({ path }) => path)).toEqual(Array(9).fill("agents/pirate"));
    expect([removed, changed]).toEqual([[], []]);
  });

  test("it leaves the other results and recordings alone, and only its calls reach the server", () => {
    const isPirate = (result) => result.case.endsWith("/pirate");
    const results = resultsOf("three");
    expect(results.filter((result) => !isPirate(result))).toEqual(resultsOf("two"));
    expect(recordedByThree).toMatchObject(recordedByTwo);
    const added = Object.keys(recordedByThree).filter((name) => !(name in recordedByTwo));
    const pirateReplies = results.filter(isPirate).flatMap(({ answer, verdict }) => [answer.id, verdict.id]);
    expect(added.length).toBeGreaterThanOrEqual(9);
    expect(pirateReplies.map((id) => fileOf(recordedByThree, id))).toEqual(expect.arrayContaining(added));
    expect(printed.three).toContain(`54 calls, ${added.length} sent to the server`);
  });

  test("a failed case replays alone", () => {
    expect(printed.three).toContain(`failed ${FAILED}:`);
    expect(evaluate("replay", THREE, "one", "--only", FAILED)).toContain("2 calls, 0 sent to the server");
    expect(resultsOf("one")).toEqual(resultsOf("three").filter((result) => result.case === FAILED));
    expect(diff("three", "one")).toMatchObject({ added: [], changed: [] });
  });

  test("asked again of the server, that case sends the same request and seed", () => {
    expect(printed.live).toContain("2 calls, 2 sent to the server");
    const [{ answer }] = resultsOf("live");
    const fresh = recordingsIn("fresh");
    const name = fileOf(fresh, answer.id);
    expect(JSON.parse(fresh[name]).request).toEqual(JSON.parse(recordedByTwo[name]).request);
  });

  test("the whole run replays offline, byte for byte", async () => {
    await expect(fetch(`${server.url}/health`)).rejects.toThrow();
    expect(evaluate("replay", THREE, "offline")).toContain("54 calls, 0 sent to the server");
    for (const file of ["results.jsonl", "seeds.jsonl"]) expect(read(`offline/${file}`)).toBe(read(`three/${file}`));
    expect(recordingsIn("recordings")).toEqual(recordedByThree);
  });

  test("a replay without its recordings fails, and so does a run without an address", () => {
    expect(() => evaluate("replay", TWO, "none", "--recordings", "fresh")).toThrow("recording-missing");
    expect(() => run(process.execPath, ["evaluate.mjs", "--agents", TWO, "--out", "none"])).toThrow(
      "--base-url is required",
    );
  });
});
