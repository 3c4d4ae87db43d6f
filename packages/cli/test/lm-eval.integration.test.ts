// An unmodified lm-evaluation-harness against a real llama.cpp server: 12 documents with `repeats: 3`.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { freePort, type LocalServer, makeTinyModel, startLlamaServer } from "../../../tools/llm/servers.js";
import { inEnvironment } from "../../../tools/toolchains.js";
import { linesOf } from "../../llm/test/agent-runs.js";
import { runCli } from "./run-cli.js";

/** A trained model gives the same counts, and takes several minutes longer. */
const trainedModel = process.env.LM_EVAL_GGUF;
const cwd = mkdtempSync(join(tmpdir(), "seedpath-lm-eval-"));
const env = {
  HF_HOME: join(cwd, "hub"),
  HF_HUB_OFFLINE: "1",
  HF_DATASETS_OFFLINE: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  OPENAI_API_KEY: "none",
};

function harness(name, baseUrl, workers) {
  const settings = `model=local,base_url=${baseUrl}/chat/completions,num_concurrent=${workers}`;
  const flags = `--model local-chat-completions --apply_chat_template --include_path . --tasks lines --log_samples --output_path ${name}`;
  return [inEnvironment("lm-eval", "bin/lm_eval"), ...flags.split(" "), "--model_args", settings];
}

/** The three replies to each document, as the harness saved them. Repeats that are in flight together may swap. */
function repliesOf(name) {
  const samples = readdirSync(join(cwd, name), { recursive: true }).find((path) => path.includes("samples_"));
  return linesOf(join(cwd, name, samples)).map(({ resps }) => resps[0].toSorted());
}

const copiesIn = (replies) => replies.filter((three) => new Set(three).size === 1).length;

describe(`lm-eval on ${trainedModel ?? "the tiny random model"}`, () => {
  let server: LocalServer;

  async function seeded(name, workers, ...more) {
    const port = await freePort();
    const flags = `--seed 42 --provider llamacpp --base-url ${server.url}/v1 --port ${port} --log ${name}.jsonl`.split(
      " ",
    );
    const command = harness(name, `http://127.0.0.1:${port}/v1`, workers);
    const { status, stderr } = await runCli(["run", ...flags, ...more, "--", ...command], { cwd, env });
    expect(status, stderr).toBe(0);
    return stderr;
  }

  beforeAll(async () => {
    cpSync(join(import.meta.dirname, "fixtures/lm-eval"), cwd, { recursive: true });
    server = await startLlamaServer(trainedModel ?? makeTinyModel(cwd));
  });
  afterAll(async () => {
    await server?.stop();
    rmSync(cwd, { recursive: true, force: true });
  });

  test("alone, it gets three copies for each of 12 documents", async () => {
    const [program, ...args] = harness("alone", `${server.url}/v1`, 8);
    await promisify(execFile)(program, args, { cwd, env: { ...process.env, ...env } });
    expect(copiesIn(repliesOf("alone"))).toBe(12);
  });

  test("its own seed is kept by default, and verify fails that run", async () => {
    expect(await seeded("kept", 8)).toContain("36 calls: 36 sent with the program's own seed.");
    const { status, stdout } = await runCli(["verify", "--json", "kept.jsonl"], { cwd });
    expect([status, JSON.parse(stdout).calls]).toMatchObject([1, { not_sent: 36, copies: 24 }]);
  });

  test("with its seeds replaced it gets no copies, and the same replies with 1 worker, with 8 and offline", async () => {
    expect(await seeded("serial", 1, "--replace-seeds")).toContain("36 calls: 36 seeded.");
    await seeded("concurrent", 8, "--replace-seeds", "--recordings", "recordings");
    await server.stop();
    expect(await seeded("offline", 8, "--replace-seeds", "--recordings", "recordings", "--mode", "replay")).toContain(
      "36 replayed",
    );

    const replies = repliesOf("serial");
    expect([copiesIn(replies), new Set(replies.flat()).size]).toEqual([0, 36]);
    expect(new Set(linesOf(join(cwd, "serial.jsonl")).map(({ sent_seed }) => sent_seed)).size).toBe(36);
    for (const other of ["concurrent", "offline"]) {
      expect(repliesOf(other)).toEqual(replies);
      expect((await runCli(["verify", `${other}.jsonl`, "--seed", "42"], { cwd })).status).toBe(0);
      expect(await runCli(["diff", "serial.jsonl", `${other}.jsonl`], { cwd })).toMatchObject({
        status: 0,
        stdout: expect.stringContaining("No differences in 36 calls"),
      });
    }
  });
});
