// Seeding adds a seed and what must travel with it, changes nothing else, and reports what really left.
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createMistral } from "@ai-sdk/mistral";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { GoogleGenAI } from "@google/genai";
import { HTTPClient, Mistral } from "@mistralai/mistralai";
import { createOpenRouter } from "@openrouter/ai-sdk-provider";
import { createGateway, generateText, streamText, wrapLanguageModel } from "ai";
import fc from "fast-check";
import Groq from "groq-sdk";
import { Ollama } from "ollama";
import { createOllama } from "ollama-ai-provider-v2";
import OpenAI from "openai";
import { describe, expect, test, vi } from "vitest";
import { seedMiddleware } from "../src/carriers/ai-sdk/index.js";
import { applySeed, seededFetch, seedParams } from "../src/index.js";
import { answer, messages, post, replyTo, sendJson, serve, sse } from "./fake-server.js";
import { answerAnyVendor } from "./vendor-replies.js";

vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);
vi.stubEnv("MISTRAL_SDK_TELEMETRY", "false");

const apiKey = "test-key";
const at = (url, more = {}) => ({ apiKey, baseURL: `${url}/v1`, ...more });
const seeded = (model, options = {}) =>
  wrapLanguageModel({ model, middleware: seedMiddleware({ seed: 7, ...options }) });

async function ask(model, stream = false, settings = {}) {
  const call = { model, prompt: "Hi", maxRetries: 0, ...settings };
  if (!stream) return generateText(call);
  for await (const part of streamText({ ...call, onError() {} }).fullStream)
    if (part.type === "error") throw part.error;
}

/** Every value in a body with its place, so that two bodies can be compared member by member. */
function leavesOf(value, place = "") {
  if (typeof value !== "object" || value === null) return [`${place}=${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, place ? `${place}.${key}` : key));
}

const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const routing = fc.record(
  {
    only: fc.array(fc.string(), { minLength: 1 }),
    data_collection: fc.constant("deny"),
    zdr: fc.boolean(),
    require_parameters: fc.constant(false),
  },
  { requiredKeys: [], noNullPrototype: true },
);
const drawn = fc.record({
  prompt: fc.string({ minLength: 1, unit: "grapheme" }),
  temperature: optional(fc.constantFrom(0.25, 1)),
  stream: fc.boolean(),
  onModel: optional(routing),
  inModelBody: optional(routing),
  inClientBody: optional(routing),
  onCall: optional(routing),
});
const asBody = (provider) => provider && { provider };

const AI_SDK_MODELS = {
  "openai-chat": (url, more) => createOpenAI(at(url, more)).chat("m"),
  mistral: (url, more) => createMistral(at(url, more))("m"),
  gemini: (url, more) => createGoogleGenerativeAI(at(url, more))("m"),
  "vercel-gateway": (url, more) => createGateway(at(url, more))("a/m"),
  "openai-compatible": (url, more) => createOpenAICompatible(at(url, { name: "local", ...more }))("m"),
  openrouter: (url, more, { onModel, inModelBody, inClientBody }) =>
    createOpenRouter(at(url, { extraBody: asBody(inClientBody), ...more }))("m", {
      provider: onModel,
      extraBody: asBody(inModelBody),
    }),
};

const settingsOf = ({ prompt, temperature, onCall }) => ({
  prompt,
  temperature,
  providerOptions: onCall && { openrouter: { provider: onCall } },
});
const fetchFor = (provider, seed) => seededFetch({ provider, seed, onWarning() {} });
const chatOf = ({ prompt, temperature }) => ({
  model: "m",
  messages: [{ role: "user", content: prompt }],
  temperature,
});

/** Each takes a fetch, and parameters to spread as the manual says. */
const VENDOR_CALLS = {
  "openai-chat": (url, fetch, params, given) =>
    new OpenAI(at(url, { fetch })).chat.completions.create({ ...chatOf(given), ...params }),
  openrouter: (url, fetch, params, given) =>
    new OpenAI(at(url, { fetch })).chat.completions.create({
      ...chatOf(given),
      ...params,
      provider: { ...params.provider, ...given.onCall },
    }),
  groq: (baseURL, fetch, params, given) =>
    new Groq({ apiKey, baseURL, fetch }).chat.completions.create({ ...chatOf(given), ...params }),
  mistral: (serverURL, fetcher, params, given) =>
    new Mistral({ apiKey, serverURL, httpClient: new HTTPClient({ fetcher }) }).chat.complete({
      ...chatOf(given),
      ...params,
    }),
  ollama: (host, fetch, { options }, given) =>
    new Ollama({ host, fetch }).chat({ ...chatOf(given), options: { temperature: given.temperature, ...options } }),
  gemini: (baseUrl, fetch, { config }, { prompt, temperature }) =>
    new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } }).models.generateContent({
      model: "m",
      contents: prompt,
      config: { temperature, ...config },
    }),
};

const CARRIERS = [
  ...Object.entries(AI_SDK_MODELS).flatMap(([id, modelOf]) => [
    [
      id,
      "seedMiddleware",
      (url, seed, given) =>
        ask(
          seed ? seeded(modelOf(url, {}, given), { seed }) : modelOf(url, {}, given),
          given.stream,
          settingsOf(given),
        ),
    ],
    [
      id,
      "seededFetch in the AI SDK",
      (url, seed, given) =>
        ask(modelOf(url, seed ? { fetch: fetchFor(id, seed) } : {}, given), given.stream, settingsOf(given)),
    ],
  ]),
  ...Object.entries(VENDOR_CALLS).flatMap(([id, call]) => [
    [id, "seedParams", (url, seed, given) => call(url, fetch, seed ? seedParams(id, seed) : {}, given)],
    [id, "seededFetch", (url, seed, given) => call(url, seed ? fetchFor(id, seed) : fetch, {}, given)],
  ]),
];

test.for(CARRIERS)("for %s, %s adds the seed and changes nothing else", async ([id, , call]) => {
  const { url, requests } = await serve(answerAnyVendor);
  const property = fc.asyncProperty(drawn, async (given) => {
    for (const seed of [undefined, 7]) await call(url, seed, given);
    const [before, after] = requests.splice(0);
    const added = leavesOf(applySeed(id, before.body, 7).body).filter((leaf) => !leavesOf(before.body).includes(leaf));
    expect(added.some((leaf) => leaf.endsWith("seed=7"))).toBe(true);
    expect(leavesOf(after.body).sort()).toEqual([...leavesOf(before.body), ...added].sort());
    expect([after.path, { ...after.headers, "content-length": 0 }]).toEqual([
      before.path,
      { ...before.headers, "content-length": 0 },
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: id === "openrouter" ? 40 : 10 });
});

test("OpenRouter's routing survives when another wrapper hides it, and the missing requirement is warned of", async () => {
  const [{ url, requests }, onWarning] = [await serve(), vi.fn()];
  const provider = { only: ["a"], data_collection: "deny" };
  const hidden = wrapLanguageModel({
    model: createOpenRouter(at(url))("m", { provider }),
    middleware: { specificationVersion: "v3" },
  });
  await ask(seeded(hidden, { onWarning }));
  expect([requests[0].body.provider, requests[0].body.seed]).toEqual([provider, 7]);
  expect(onWarning.mock.calls).toMatchObject([
    [{ code: "seed-omitted", message: expect.stringContaining("require_parameters") }],
  ]);
});

describe.for([false, true])("the status tells what left (stream: %s)", (stream) => {
  const compatible = (url, name) => createOpenAICompatible(at(url, { name }))("m");
  const withDate = (request, response) => {
    const { whole } = replyTo(request, "x");
    if (!request.path.includes("/api/")) return answer(request, response);
    const dated = (line) => `${JSON.stringify({ ...line, created_at: "2026-01-01T00:00:00Z" })}\n`;
    response.end(
      stream
        ? dated({ ...whole, done: false }) + dated({ ...whole, message: { role: "assistant", content: "" } })
        : dated(whole),
    );
  };

  test.for([
    ["ollama-ai-provider-v2", (url) => createOllama({ baseURL: `${url}/api` })("m"), undefined],
    ["mistral behind createOpenAI", (url) => createOpenAI(at(url)).chat("m"), "mistral"],
    ["mistral behind a generic client", (url) => compatible(url, "local"), "mistral"],
    ["a generic client that is named mistral", (url) => compatible(url, "mistral"), undefined],
  ])("%s is refused, or omitted on request", async ([, modelOf, provider]) => {
    const [{ url }, onCall, onWarning] = [await serve(withDate), vi.fn(), vi.fn()];
    await expect(ask(seeded(modelOf(url), { provider, onCall }), stream)).rejects.toMatchObject({
      code: "seed-unsupported",
    });
    await ask(seeded(modelOf(url), { provider, onCall, onWarning, onUnsupported: "warn" }), stream);
    expect(new Set(onCall.mock.calls.map(([{ status }]) => status))).toEqual(new Set(["omitted"]));
    expect(onWarning.mock.calls).toMatchObject([[{ code: "seed-omitted" }]]);
  });

  test.for([
    ["deepseek-local", "vllm", "vllm"],
    ["deepseek", "vllm", "vllm"],
    ["mistral", "vllm", "vllm"],
    ["anthropic-proxy", "openai-compatible", "openai-compatible"],
    ["ollama", undefined, "ollama"],
    ["local", "ollama", "ollama"],
    ["mistral-7b", undefined, "mistral"],
  ])("a client named %s with the provider %s sends the seed", async ([name, provider, reported]) => {
    const [{ url, requests }, onCall] = [await serve(), vi.fn()];
    await ask(seeded(compatible(url, name), { provider, onCall }), stream);
    expect(requests[0].body.seed).toBe(7);
    expect(onCall.mock.calls).toMatchObject([[{ provider: reported, status: "sent", ok: true }]]);
  });

  test("a seed in the model's own settings is reported as kept", async () => {
    const [{ url, requests }, onCall] = [await serve(), vi.fn()];
    await ask(seeded(createOpenRouter(at(url))("m", { extraBody: { seed: 5 } }), { onCall }), stream);
    expect([requests[0].body.seed, onCall.mock.calls]).toMatchObject([5, [[{ status: "kept", seed: 5 }]]]);
  });

  test("a reply that ends in an error is not ok", async () => {
    const { whole, chunks } = JSON.parse(JSON.stringify(replyTo({ path: "/" }, "x")).replaceAll("stop", "error"));
    const { url } = await serve((_request, response) =>
      stream
        ? response.writeHead(200, { "content-type": "text/event-stream" }).end(chunks.join(""))
        : sendJson(response, whole),
    );
    const onCall = vi.fn();
    await ask(seeded(createOpenRouter(at(url))("m"), { onCall }), stream).catch(() => {});
    expect(onCall.mock.calls).toMatchObject([[{ ok: false }]]);
  });
});

test("Groq's error inside a stream is not ok", async () => {
  const [first, last, done] = replyTo({ path: "/" }, "x").chunks;
  const failing = first + sse({ choices: [], x_groq: { error: "over capacity" } }) + last + done;
  const { url } = await serve((_request, response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).end(failing),
  );
  const onCall = vi.fn();
  const client = new Groq({ apiKey, baseURL: url, fetch: seededFetch({ provider: "groq", seed: 7, onCall }) });
  await (await client.chat.completions.create({ model: "m", messages, stream: true }).asResponse()).text();
  expect(onCall.mock.calls).toMatchObject([[{ ok: false }]]);
});

test.for([
  ["mistral", "/v1/chat/completions", { seed: 5 }, { seed: 5, random_seed: 7 }],
  ["groq", "/v1/chat/completions", { random_seed: 5 }, { random_seed: 5, seed: 7 }],
  ["ollama", "/api/chat", { seed: 5 }, { seed: 5, options: { seed: 7 } }],
  ["anthropic", "/v1/messages", { seed: 5 }, { seed: 5 }],
])("a seed in a field that %s does not read stays, with a warning", async ([provider, path, body, sent]) => {
  const [{ url, requests }, onWarning] = [await serve(), vi.fn()];
  await post(seededFetch({ provider, seed: 7, onUnsupported: "omit", onWarning }), url + path, body);
  expect([requests[0].body, applySeed(provider, body, 7, { onUnsupported: "omit", onWarning }).body]).toEqual([
    sent,
    sent,
  ]);
  expect(onWarning.mock.calls).toMatchObject(Array(2).fill([{ code: "stray-seed" }]));
});
