// The real promptfoo command on Node 24, with the provider loaded from the packed tarball.
import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { contentId, DefaultSeedGenerator } from "@seedpath/core";
import { promptfooTable } from "@seedpath/spec/promptfoo-table";
import { afterAll, expect, test } from "vitest";
import { inEnvironment, repositoryRoot } from "../../../tools/toolchains.js";
import { listProviders, requestSeed } from "../src/index.js";
import { readField } from "../src/json/fields.js";
import { evaluate, installProject, type Json, type Run, type RunOptions, startServer } from "./promptfoo-project.js";

const project = installProject();
const server = await startServer();
afterAll(() => {
  server.close();
  rmSync(project, { recursive: true, force: true });
});

const run = (folder: string, config: Json | string, options?: RunOptions): Promise<Run> =>
  evaluate(join(project, folder), config, server, options);

const ID = "package:seedpath/llm/promptfoo:SeededProvider";

function plain(id: string, config: Json = {}, path = ""): Json {
  return { id, config: { apiBaseUrl: server.url + path, apiKey: "dummy", temperature: 0.8, ...config } };
}

const wrap = (label: string, provider: Json, options: Json = {}): Json => ({
  id: ID,
  label,
  config: { seed: 42, provider, ...options },
});

const chat = (label: string, config: Json = {}, options: Json = {}, path = ""): Json =>
  wrap(label, plain("openai:chat:m", config, path), { endpoint: "vllm", ...options });

const asking = (...questions: string[]): Json[] => questions.map((q) => ({ vars: { q } }));
const idOf = (q: string): string => contentId(JSON.stringify({ q }));

function seedOf(task: string, repetition = 0, globalSeed = 42): number {
  return requestSeed(new DefaultSeedGenerator({ globalSeed }).forTask(task).forRepetition(repetition), "model");
}

/** Each request as its last message and its seed, in no order of arrival. */
const sent = ({ requests }: Run): string[] =>
  requests.map(({ body }) => `${(body.messages as Json[]).at(-1)?.content} ${body.seed}`).sort();

const replies = ({ results }: Run): unknown[] => results.map(({ response }) => response?.output).sort();
const byLabel = ({ results }: Run, label: string) => results.find(({ provider }) => provider.label === label);

test("the table was read from the promptfoo that is tested", () => {
  const versionIn = (file: string): string => JSON.parse(readFileSync(file, "utf8")).version;
  expect(versionIn(join(repositoryRoot, "spec/promptfoo.json"))).toBe(
    versionIn(inEnvironment("promptfoo", "node_modules/promptfoo/package.json")),
  );
});

test("three repeats of ten tests give 10 replies with a fixed seed and 30 with the provider, cached or not", async () => {
  const questions = Array.from({ length: 10 }, (_, index) => `q${index}`);
  const suite = { prompts: ["{{q}}"], tests: asking(...questions) };
  const flags = ["--repeat", "3"];
  const before = await run("fixed", { ...suite, providers: [plain("openai:chat:m", { seed: 42 })] }, { flags });
  expect([before.requests.length, new Set(replies(before)).size]).toEqual([30, 10]);

  const seeded = { ...suite, providers: [chat("a")] };
  const after = await run("repeats", seeded, { flags });
  expect([after.status, new Set(replies(after)).size], after.log).toEqual([0, 30]);
  expect(sent(after)).toEqual(questions.flatMap((q) => [0, 1, 2].map((n) => `${q} ${seedOf(idOf(q), n)}`)).sort());
  expect(after.results.map(({ prompt, metadata }) => `${prompt.raw} ${metadata.seedpath?.seed}`).sort()).toEqual(
    sent(after),
  );
  expect(after.log).not.toContain("seedpath: ");

  const cached = await run("repeats", seeded, { flags });
  expect([cached.requests, replies(cached)]).toEqual([[], replies(after)]);
  const fresh = await run("repeats", seeded, { flags: [...flags, "--no-cache", "-j", "1"] });
  expect(sent(fresh)).toEqual(sent(after));
});

test("the manual's configuration works as it is printed", async () => {
  const page = readFileSync(join(repositoryRoot, "docs/promptfoo.md"), "utf8");
  const [, yaml = ""] = /```yaml\n(.*?)```/s.exec(page) ?? [];
  const local = yaml.replace("seed: 42", "seed: 42\n      endpoint: openai-chat");
  const outcome = await run("manual", local, { env: { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: "dummy" } });
  expect(outcome.status, outcome.log).toBe(0);
  expect(outcome.requests.map(({ body }) => body.seed).sort()).toEqual(
    [seedOf("sea"), seedOf(contentId('{"topic":"rain"}'))].sort(),
  );
});

test("other tests, prompts, providers, folders, filters and retries move no seed", async () => {
  const files = { "q.txt": "from a file" };
  const failing = { assert: [{ type: "equals", value: "never" }] };
  const tests = [
    { vars: { q: "sorted", z: 1, a: { y: 2, b: 3 } }, ...failing },
    { vars: { q: "named" }, metadata: { testCaseId: "t" }, description: "wanted" },
    { vars: { q: ["left", "right"] }, ...failing },
    { vars: { q: "file://q.txt" }, ...failing },
  ];
  const named = `named ${seedOf("t")}`;
  const expected = [
    `from a file ${seedOf(idOf("file://q.txt"))}`,
    `left ${seedOf(idOf("left"))}`,
    named,
    `right ${seedOf(idOf("right"))}`,
    `sorted ${seedOf(contentId('{"a":{"b":3,"y":2},"q":"sorted","z":1}'))}`,
  ];
  const suite = { prompts: ["{{q}}"], providers: [chat("a")], tests };
  const first = await run("stable", suite, { files });
  expect(sent(first), first.log).toEqual(expected);

  copyFileSync(join(project, "stable/results.json"), join(project, "first.json"));
  const failed = await run("stable", suite, { flags: ["--no-cache", "--filter-failing", "first.json"] });
  expect([...new Set(sent(failed))], failed.log).toEqual(expected.filter((line) => line !== named));
  const flags = ["--no-cache", "--filter-pattern", "wanted", "--filter-providers", "^a$"];
  const filtered = await run("stable", { ...suite, providers: [chat("b"), chat("a")] }, { flags });
  expect(sent(filtered)).toEqual([named]);

  const providers = [chat("b", {}, { name: "other" }), chat("a", {}, {}, "/busy")];
  const grown = { prompts: ["new {{q}}", "{{q}}"], providers, tests: [...asking("new"), ...tests.toReversed()] };
  const moved = await run("elsewhere", grown, { files, flags: ["-j", "8"] });
  const from = (path: string): string[] =>
    sent({ ...moved, requests: moved.requests.filter((request) => request.path === `${path}/chat/completions`) });
  const retried = expected.flatMap((line) => [line, line]);
  expect(from("/busy").filter((line) => !line.startsWith("new"))).toEqual(retried);
  expect([from("").length, from("").filter((line) => expected.includes(line))]).toEqual([12, []]);
});

test("a turn of a conversation is seeded by its own vars, and not by the turns before it", async () => {
  const prompts = ["{% for turn in _conversation %}{{ turn.output }} {% endfor %}{{q}}"];
  const outcome = await run("turns", { prompts, providers: [chat("a")], tests: asking("zero", "one", "two") });
  expect(outcome.requests.map(({ body }) => body.seed)).toEqual(["zero", "one", "two"].map((q) => seedOf(idOf(q))));
  expect(outcome.results.at(-1)?.prompt.raw).toMatch(/^\w{12} \w{12} two$/);
});

test("tests that share an id share its seed, with a warning", async () => {
  const tests = [
    ...asking("twin", "twin", "single"),
    { vars: { q: ["x", "y"] }, metadata: { testCaseId: "both" } },
    { description: "no vars" },
    { description: "none either" },
  ];
  const outcome = await run("shared", { prompts: ["A {{q}}", "B {{q}}"], providers: [chat("a")], tests });
  const warned = [...outcome.log.matchAll(/Several tests have the id "(\w+)"/g)].map(([, id]) => id);
  expect(warned.sort()).toEqual([idOf("twin"), "both", contentId("{}")].sort());
  expect(sent(outcome)).toEqual(expect.arrayContaining([`A x ${seedOf("both")}`, `B y ${seedOf("both")}`]));
});

test("every row of the table puts the seed where its endpoint reads it", async () => {
  const env = (path: string): Json => ({ OLLAMA_BASE_URL: server.url + path, LLAMA_BASE_URL: server.url + path });
  const cases: [id: string, endpoint: string, config?: Json][] = [
    ["openai:chat:m", "openai-chat"],
    ["openai:completion:m", "openai-completions"],
    ["azure:chat:m", "azure-openai"],
    ["azureopenai:chat:m", "azure-openai"],
    ["openrouter:m", "openrouter", { provider: { order: ["x"] } }],
    ["groq:m", "groq"],
    ["xai:m", "xai"],
    ["togetherai:m", "together"],
    ["fireworks:m", "fireworks"],
    ["cerebras:m", "cerebras"],
    ["huggingface:chat:m", "huggingface"],
    ["mistral:m", "mistral"],
    ["google:gemini-2.5-flash", "gemini", { generationConfig: { maxOutputTokens: 5 } }],
    ["ollama:chat:m", "ollama"],
    ["ollama:completion:m", "ollama"],
    ["llama:m", "llamacpp"],
  ];
  expect(cases.map(([id, endpoint], index) => [id.startsWith(promptfooTable[index]?.prefix ?? "?"), endpoint])).toEqual(
    promptfooTable.map(({ endpoint }) => [true, endpoint]),
  );
  const providers = cases.map(([id, endpoint, config], index) =>
    wrap(
      id,
      { ...plain(id, config, `/${index}`), env: env(`/${index}`) },
      id.startsWith("openai:") ? { endpoint } : {},
    ),
  );
  const suite = { prompts: ["{{q}}"], providers, tests: asking("a", "b") };
  const expected = ["a", "b"].flatMap((q) => [0, 1].map((n) => seedOf(idOf(q), n))).sort();
  // The second run shows that --no-cache reaches each of them.
  for (const flags of [[], ["--no-cache"]]) {
    const outcome = await run("wire", suite, { flags: ["--repeat", "2", ...flags] });
    expect(outcome.results.flatMap(({ error }) => error ?? [])).toEqual([]);
    const bodiesOf = (index: number) => outcome.requests.filter(({ path }) => path.startsWith(`/${index}/`));
    for (const [index, [id, endpoint]] of cases.entries()) {
      const { wire_field, paths } = listProviders().find((row) => row.id === endpoint);
      expect(
        bodiesOf(index)
          .map(({ body }) => readField(body, wire_field))
          .sort(),
        id,
      ).toEqual(expected);
      expect(
        paths.some((path) => bodiesOf(index)[0]?.path.split("?")[0]?.endsWith(path)),
        id,
      ).toBe(true);
      expect(byLabel(outcome, id)?.metadata.seedpath, id).toMatchObject({ provider: endpoint, status: "sent" });
    }
    expect(bodiesOf(4)[0]?.body.provider).toEqual({ order: ["x"], require_parameters: true });
    expect(bodiesOf(12)[0]?.body.generationConfig).toMatchObject({ maxOutputTokens: 5 });
  }
});

test("a call whose seed would be lost fails, and sends nothing", async () => {
  const cases: [provider: Json, message: string][] = [
    [wrap("responses", plain("openai:responses:m")), "OpenAiResponsesProvider, which is not known to send a seed"],
    [wrap("implied responses", plain("openai:gpt-5-pro")), "OpenAiResponsesProvider"],
    [wrap("groq responses", plain("groq:responses:m")), "GroqResponsesProvider"],
    [wrap("azure completion", plain("azure:completion:m")), "AzureCompletionProvider"],
    [wrap("unnamed server", plain("openai:chat:m")), "calls 127.0.0.1, which is not known to read a seed"],
    [chat("ignoring server", {}, { endpoint: "anthropic-openai" }), "anthropic-openai takes no seed"],
    [chat("other field", {}, { endpoint: "mistral" }), "mistral reads random_seed"],
    [chat("own seed", { seed: 0 }), "sets seed,"],
    [chat("null seed", { passthrough: { seed: null } }), "sets passthrough.seed,"],
    [
      wrap("replaced", plain("google:gemini-2.5-flash", { passthrough: { generationConfig: { topK: 5 } } })),
      "sets passthrough.generationConfig,",
    ],
  ];
  const providers = cases.map(([provider]) => provider);
  const outcome = await run("refused", { prompts: ["{{q}}"], providers, tests: asking("a") });
  expect([outcome.status, outcome.requests]).toEqual([100, []]);
  for (const [{ label }, message] of cases) expect(byLabel(outcome, String(label))?.error).toContain(message);
});

test.each([
  [wrap("a", plain("anthropic:messages:m")), '"anthropic:messages:m" is not known to send a seed'],
  [chat("a", {}, { seed: "{{ env.UNSET }}" }), "was not filled in"],
])("a configuration that cannot be seeded stops before its first test (%#)", async (provider, message) => {
  const outcome = await run("stopped", { prompts: ["{{q}}"], providers: [chat("b"), provider], tests: asking("a") });
  expect([outcome.status, outcome.requests]).toEqual([1, []]);
  expect(outcome.log).toContain(message);
});

test("onUnsupported runs without a seed, says so, and the cache still keeps repeats apart", async () => {
  const providers = ["warn", "omit"].map((onUnsupported) =>
    wrap(onUnsupported, plain(`openai:responses:${onUnsupported}`), { onUnsupported }),
  );
  const suite = { prompts: ["{{q}}"], providers, tests: asking("a") };
  const outcome = await run("omitted", suite, { flags: ["--repeat", "2", "-j", "1"] });
  expect([outcome.status, outcome.requests.map(({ body }) => "seed" in body)]).toEqual([0, Array(4).fill(false)]);
  for (const { metadata } of outcome.results)
    expect(metadata.seedpath).toMatchObject({ seed: null, status: "omitted" });
  expect(outcome.log.match(/seedpath: .*/g)).toEqual([expect.stringContaining('"openai:responses:warn"')]);
});

test("a grader has one seed for all tests and repeats", async () => {
  const options = { provider: chat("judge", { temperature: 0 }, {}, "/judge") };
  const defaultTest = { options, assert: [{ type: "llm-rubric", value: "Is polite" }] };
  const suite = { prompts: ["{{q}}"], providers: [chat("a")], tests: asking("a", "b"), defaultTest };
  const outcome = await run("graded", suite, { flags: ["--repeat", "2"] });
  const grader = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("grader");
  const seeds = outcome.requests.filter(({ path }) => path.startsWith("/judge")).map(({ body }) => body.seed);
  expect([outcome.status, seeds]).toEqual([0, Array(4).fill(requestSeed(grader, "model", { perRepetition: false }))]);
  expect(outcome.log).not.toContain("seedpath: ");
});

test("the wrapped provider keeps its environment, files, prompt config, label and transform", async () => {
  const tools = [{ type: "function", function: { name: "f", parameters: { type: "object", properties: {} } } }];
  const format = { type: "json_object" };
  const provider = { id: "openai:chat:m", config: { tools: "file://tools.json" }, env: { OPENAI_API_KEY: "inner" } };
  const entry = { ...wrap("mine", provider, { seed: "{{ env.SEED }}", endpoint: "vllm" }), transform: "'<' + output" };
  const outcome = await run(
    "surroundings",
    {
      env: { OPENAI_BASE_URL: `${server.url}/outer`, OPENAI_API_KEY: "outer" },
      prompts: [{ raw: "{{q}}", label: "p", config: { top_p: 0.5, response_format: "file://format.json" } }],
      providers: [entry],
      tests: [...asking("a"), { vars: { q: "b" }, options: { seed: 7 } }],
    },
    { env: { SEED: "0" }, files: { "tools.json": JSON.stringify(tools), "format.json": JSON.stringify(format) } },
  );
  const seed = seedOf(idOf("a"), 0, 0);
  const body = { seed, tools, top_p: 0.5, response_format: format, temperature: 0 };
  expect(outcome.requests, outcome.log).toMatchObject([{ path: "/outer/chat/completions", key: "Bearer inner", body }]);
  const [passed, refused] = outcome.results;
  expect(passed?.provider).toMatchObject({ id: "seedpath:openai:chat:m", label: "mine" });
  expect(passed?.response?.output).toMatch(/^</);
  expect(passed?.metadata.seedpath).toEqual({
    global_seed: 0,
    task_id: idOf("a"),
    rep_index: 0,
    path: "model",
    provider: "vllm",
    seed,
    status: "sent",
  });
  expect(refused?.error).toContain("sets seed,");
  expect(outcome.log).toContain("has no temperature, so promptfoo sends 0");
  expect(JSON.stringify(outcome.results)).not.toContain('"inner"');
});

test("a wrapped provider of the user's own is found beside the configuration, and cleaned up", async () => {
  const source = `export default class {
    id() { return "own"; }
    async callApi() { return { output: "hi", metadata: { kept: true } }; }
    cleanup() { console.log("cleaned up"); }
  }`;
  const providers = [wrap("a", { id: "file://own.mjs" }, { onUnsupported: "omit" })];
  const outcome = await run(
    "own",
    { prompts: ["{{q}}"], providers, tests: asking("a") },
    { files: { "own.mjs": source } },
  );
  expect(outcome.results[0]?.metadata, outcome.log).toMatchObject({ kept: true, seedpath: { status: "omitted" } });
  expect(outcome.log).toContain("cleaned up");
});
