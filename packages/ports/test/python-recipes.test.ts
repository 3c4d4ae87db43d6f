// Runs the code blocks of docs/python-recipes.md with the real libraries, and looks at what reaches a loopback server.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { DefaultSeedGenerator } from "seedpath";
import { requestSeed } from "seedpath/llm";
import { expect, test } from "vitest";
import { inEnvironment, repositoryRoot } from "../../../tools/toolchains.js";
import { scratchFolder } from "../../cli/test/run-cli.js";

const page = readFileSync(join(repositoryRoot, "docs/python-recipes.md"), "utf8");
const port = join(import.meta.dirname, "../python");
const LITELLM_LOCAL = [
  "ANTHROPIC_BETA_HEADERS",
  "AUTOROUTER_PRESETS",
  "BLOG_POSTS",
  "MODEL_COST_MAP",
  "POLICY_TEMPLATES",
];

function block(heading: string, language: string): string {
  const code = page.split(`\n## ${heading}`)[1]?.split(`\n\`\`\`${language}\n`)[1]?.split("```")[0];
  if (!code) throw new Error(`The section ${heading} has no ${language} block`);
  return code;
}

interface Arrival {
  url: string;
  seed?: number;
  prompt: string;
  stop: string[];
}

/** Runs a script in a new folder with these files, and gives the requests that it made. */
async function arrivals(environment: string, script: string, files: Record<string, string>): Promise<Arrival[]> {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const arrived: Arrival[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Arrival;
    arrived.push({ ...body, url: request.url as string });
    // No candidate is ever right, so that BestOfN asks for all of them.
    const text = `<answer>seed ${body.seed}</answer>`;
    const choices = [{ index: 0, text, message: { role: "assistant", content: text }, finish_reason: "stop" }];
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    response.writeHead(/\/completions$/.test(request.url as string) ? 200 : 400, {
      "content-type": "application/json",
    });
    response.end(JSON.stringify({ id: "1", object: "chat.completion", created: 1, model: "my-model", choices, usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // Nothing else is inherited, so no real key, proxy or cache can play a part.
  const env = {
    PATH: [dirname(inEnvironment(environment, "bin/python")), process.env.PATH].join(delimiter),
    HOME: folder,
    PYTHONPATH: [join(port, "src"), join(port, "integrations/recipes")].join(delimiter),
    BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    API_KEY: "dummy",
    ...{ DO_NOT_TRACK: "1", HF_HUB_DISABLE_TELEMETRY: "1", HF_HUB_OFFLINE: "1", HF_DATASETS_OFFLINE: "1" },
    ...Object.fromEntries(LITELLM_LOCAL.map((name) => [`LITELLM_LOCAL_${name}`, "True"])),
  };
  await promisify(execFile)("bash", ["-euc", script], { cwd: folder, env }).finally(() => server.close());
  return arrived;
}

const python = (code: string) => arrivals("dspy", "python recipe.py", { "recipe.py": code });
const seedsOf = (requests: Arrival[]) => requests.map(({ seed }) => seed);
const run = (repetition: number) =>
  new DefaultSeedGenerator({ globalSeed: 42 }).forTask("sum-1").forRepetition(repetition);

test("LiteLLM sends each repetition's and turn's own seed, in every run", async () => {
  const expected = [0, 1, 2].flatMap((index) => [0, 1].map((turn) => requestSeed(run(index), "agent", { turn })));
  expect(new Set(expected).size).toBe(6);
  const first = await python(block("LiteLLM", "python"));
  expect(seedsOf(first)).toEqual(expected);

  const second = await python(`${block("LiteLLM", "python")}
import contextlib
ask(run, messages, sample=1)
endpoint["model"] = "anthropic/my-model"
with contextlib.suppress(litellm.UnsupportedParamsError):
    ask(run, messages)
endpoint["drop_params"] = True
with contextlib.suppress(litellm.BadRequestError):
    ask(run, messages)`);
  expect(second.slice(0, 6)).toEqual(first);
  expect(seedsOf(second.slice(6))).toEqual([requestSeed(run(2), "agent", { turn: 1, sample: 1 }), undefined]);
});

test("DSPy's BestOfN gets distinct candidates in every run, where one fixed seed gives copies", async () => {
  const expected = [0, 1].flatMap((index) => [0, 1, 2].map((sample) => requestSeed(run(index), "solver", { sample })));
  expect(new Set(expected).size).toBe(6);
  const first = await python(block("DSPy", "python"));
  expect(seedsOf(first)).toEqual(expected);

  const second = await python(`${block("DSPy", "python")}
import contextlib
fixed = {"api_base": os.environ["BASE_URL"], "api_key": "dummy", "seed": 42, "num_retries": 0}
with dspy.context(lm=dspy.LM("openai/my-model", model_type="chat", **fixed)):
    solve(question="What is 2 + 2?")
with contextlib.suppress(Exception):
    dspy.LM("openai/my-model", **fixed)("What is 2 + 2?")`);
  expect(second.slice(0, 6)).toEqual(first);
  expect(second.slice(6, 9)).toEqual(Array(3).fill({ ...first[0], seed: 42 }));
  expect(second.slice(9).map(({ url, seed }) => [url, seed])).toEqual([["/v1/responses", undefined]]);
});

const documents = Array.from({ length: 100 }, (_, index) => ({ question: `${index} + 1?`, answer: `${index + 1}` }));
const asLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** The examples of each question in one task, which its requests name in their stop words. */
function shotsIn(requests: Arrival[], stop: string): Map<string, string[]> {
  const prompts = requests.filter((request) => request.stop.includes(stop));
  const questions = prompts.map(({ prompt }) => [...prompt.matchAll(/^Q: (.*)$/gm)].map((match) => match[1] as string));
  return new Map(questions.map((each) => [each.at(-1) as string, each.slice(0, -1)]));
}

const changed = (before: Map<string, string[]>, after: Map<string, string[]>): string[] =>
  [...after.keys()].filter((question) => String(before.get(question)) !== String(after.get(question)));

test("lm-eval's prompts keep their examples when a document is removed or moved", async () => {
  const [task, command] = [block("lm-eval", "yaml"), block("lm-eval", "sh")];
  const own = task.replace("!function shots.KeyedSampler", "default");
  const variants = {
    fewer: task.replace("sums.jsonl", "fewer.jsonl"),
    reversed: task.replace("sums.jsonl", "reversed.jsonl"),
    own,
    own_fewer: own.replace("sums.jsonl", "fewer.jsonl"),
    own_reversed: own.replace("sums.jsonl", "reversed.jsonl"),
    other_split: task
      .replace("{ test:", "{ train: fewer.jsonl, test:")
      .replace("shot_split: test", "shot_split: train"),
  };
  const files: Record<string, string> = {
    "shots.py": block("lm-eval", "python"),
    "sums.yaml": task,
    "sums.jsonl": asLines(documents),
    "fewer.jsonl": asLines(documents.slice(1)),
    "reversed.jsonl": asLines(documents.toReversed()),
  };
  for (const [name, text] of Object.entries(variants)) {
    files[`${name}.yaml`] = text.replace("task: sums", `task: ${name}`).replace('["Q:"]', `["${name}"]`);
  }
  const whole = shotsIn(await arrivals("lm-eval", command, files), "Q:");
  expect(new Set([...whole.values()].map(String)).size).toBe(100);
  for (const [question, shots] of whole) expect(new Set([question, ...shots]).size).toBe(4);

  const all = await arrivals(
    "lm-eval",
    command.replace("--tasks sums", `--tasks sums,${Object.keys(variants)}`),
    files,
  );
  expect(shotsIn(all, "Q:")).toEqual(whole);
  expect(shotsIn(all, "reversed")).toEqual(whole);
  expect(new Set([...shotsIn(all, "other_split").values()].map(String)).size).toBe(1);
  expect(new Set(seedsOf(all)).size).toBe(1);

  const [fewer, removed] = [shotsIn(all, "fewer"), "0 + 1?"];
  const affected = [...whole.keys()].filter((question) => whole.get(question)?.includes(removed));
  expect(changed(whole, fewer).sort()).toEqual(affected.sort());
  for (const question of affected) {
    expect(fewer.get(question)?.slice(0, 2)).toEqual(whole.get(question)?.filter((shot) => shot !== removed));
  }
  const [ownFewer, ownReversed] = ["own_fewer", "own_reversed"].map(
    (name) => changed(shotsIn(all, "own"), shotsIn(all, name)).length,
  );
  const table = page.match(/\d+ of \d+/g);
  expect(table).toEqual([`${ownFewer} of 99`, `${affected.length} of 99`, `${ownReversed} of 100`, "0 of 100"]);

  const otherSeed = await arrivals("lm-eval", command.replace("--seed 42", "--seed 43"), files);
  expect(changed(whole, shotsIn(otherSeed, "Q:"))).toHaveLength(100);
});
