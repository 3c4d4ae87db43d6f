// The Inspect AI plug-in against the real Inspect, found through its entry point.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type LocalServer, makeTinyModel, startLlamaServer } from "../../../tools/llm/servers.js";
import { inEnvironment, repositoryRoot, toolchain, toolsFolder } from "../../../tools/toolchains.js";

const port = join(import.meta.dirname, "../python");
const folder = mkdtempSync(join(tmpdir(), "seedpath-inspect-"));
const smollm = join(toolsFolder, "smollm.gguf");
const trained = existsSync(smollm);
/** A reply takes seconds, so only the manual's figure is measured with all twelve. */
const questions = Number(process.env.QUESTIONS ?? 4);
const inspectPython = inEnvironment("inspect", "bin/python");

const environment = {
  PATH: process.env.PATH,
  HOME: folder,
  // The package goes in a folder of its own, so that the cached environment never holds a stale copy.
  PYTHONPATH: join(folder, "site"),
  // The environment has no compiled files, and Inspect takes long to start without them.
  PYTHONPYCACHEPREFIX: join(folder, "compiled"),
};

async function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env, cwd = port): Promise<string> {
  const options = { cwd, env, maxBuffer: 64 << 20, timeout: 600_000 };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    // pytest and mypy explain themselves on standard output, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout.slice(-8000)}`);
  });
  return stdout;
}

beforeAll(async () => {
  await run(toolchain("python"), [
    "-m",
    "pip",
    "install",
    "--quiet",
    "--no-deps",
    "--target",
    environment.PYTHONPATH,
    ".",
  ]);
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test.concurrent("seeds and logs every call to a loopback server, as its manual says", {
  timeout: 600_000,
}, async () => {
  const report = await run(inspectPython, ["-m", "pytest", "-q", "integrations/inspect"], environment);
  expect(report).not.toMatch(/\d+ skipped/);
});

test.concurrent("passes mypy against the real Inspect", async () => {
  const settings = ["--config-file", "integrations/inspect/mypy.ini", "--python-executable", inspectPython];
  expect(await run(toolchain("python"), ["-m", "mypy", ...settings, "src/seedpath/inspect"])).toContain("Success");
});

describe.concurrent(`inspect eval on llama.cpp with ${trained ? "SmolLM2-135M-Instruct" : "the tiny random model"}`, () => {
  let server: LocalServer;
  beforeAll(async () => {
    server = await startLlamaServer(trained ? smollm : makeTinyModel(folder), { context: 1024 });
  });
  afterAll(() => server?.stop());

  /** It gives what was printed, the call log if there is one, and how many samples had one reply in all epochs. */
  async function evaluate(name: string, variables: NodeJS.ProcessEnv, ...flags: string[]) {
    const logs = join(folder, name);
    const env = { ...environment, LLAMACPP_BASE_URL: `${server.url}/v1`, LLAMACPP_API_KEY: "dummy", ...variables };
    const model = ["--model", "openai-api/llamacpp/local", "--seed", "42"];
    const output = ["--log-dir", logs, "--log-format", "json", "--display", "plain"];
    const args = ["eval", "questions.py", "--limit", String(questions), ...model, ...output, ...flags];
    const printed = await run(inEnvironment("inspect", "bin/inspect"), args, env, join(port, "integrations/inspect"));
    const find = (end: string) =>
      readdirSync(logs).flatMap((file) => (file.endsWith(end) ? [join(logs, file)] : []))[0];
    const { status, samples } = JSON.parse(readFileSync(find(".json"), "utf8"));
    expect(status).toBe("success");
    const replies = new Map<string, Set<string>>();
    for (const { id, output } of samples)
      replies.set(id, (replies.get(id) ?? new Set<string>()).add(output.completion));
    const copies = [...replies.values()].filter(({ size }) => size === 1).length;
    if (samples.length > replies.size)
      console.log(`${name}: ${copies} of ${replies.size} samples gave one reply in all epochs.`);
    return { printed, calls: find(".calls.jsonl"), copies };
  }

  const seedpath = async (...args: string[]) =>
    JSON.parse(await run(process.execPath, [join(repositoryRoot, "packages/cli/dist/main.js"), ...args, "--json"]));

  test("makes epochs differ, where Inspect alone makes copies, and repeats them", { timeout: 900_000 }, async () => {
    const alone = await evaluate("alone", {});
    expect(alone.calls).toBeUndefined();
    expect(alone.copies).toBeGreaterThanOrEqual(questions / 2);

    const seeded = await evaluate("seeded", { SEEDPATH_INSPECT_SEED: "42" });
    expect(seeded.copies).toBeLessThan(questions / 4);
    expect(seeded.printed).toContain("seedpath:");
    expect(await seedpath("verify", seeded.calls, "--seed", "42")).toMatchObject({ ok: true, warnings: [] });

    // Inspect's own flag sets the variable only after the plug-in was loaded.
    const again = await evaluate("again", {}, "--env", "SEEDPATH_INSPECT_SEED=42", "--epochs", "1");
    expect(await seedpath("diff", seeded.calls, again.calls)).toMatchObject({ ok: true, unchanged: questions });
  });

  test("fails with a bad seed before it starts a log", async () => {
    await expect(evaluate("bad", { SEEDPATH_INSPECT_SEED: "4.2" })).rejects.toThrow(
      "SEEDPATH_INSPECT_SEED: '4.2' is not",
    );
    expect(existsSync(join(folder, "bad"))).toBe(false);
  });
});
