import { createAnthropic } from "@ai-sdk/anthropic";
import { createMistral } from "@ai-sdk/mistral";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText, streamText, wrapLanguageModel } from "ai";
import pLimit from "p-limit";
import { expect, test, vi } from "vitest";
import { seedMiddleware } from "../src/carriers/ai-sdk/index.js";
import { defineProvider } from "../src/index.js";
import { answer, codeOf, sendJson, serve } from "./fake-server.js";

vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);

const at = (url, more = {}) => ({ apiKey: "test-key", baseURL: `${url}/v1`, ...more });
const call = (model, options, more = {}) => ({
  model: wrapLanguageModel({ model, middleware: seedMiddleware({ seed: 7, ...options }) }),
  prompt: "Hi",
  ...more,
});

test.each([
  ["openai-chat", (url) => createOpenAI(at(url)).chat("m"), { seed: 0 }],
  ["mistral", (url) => createMistral(at(url))("m"), { random_seed: 0 }],
  ["openai-compatible", (url) => createOpenAICompatible(at(url, { name: "local" }))("m"), { seed: 0 }],
  [
    "openrouter",
    (url) => createOpenAICompatible(at(url, { name: "openrouter" }))("m"),
    { seed: 0, provider: { require_parameters: true } },
  ],
])("finds %s and adds only the seed, streamed or not", async (provider, model, added) => {
  const { url, requests } = await serve((request, response) => answer(request, response, "text"));
  const onCall = vi.fn();
  for (const seed of [undefined, 0]) {
    expect((await generateText(call(model(url), { seed, onCall }))).text).toBe("text");
    expect(await streamText(call(model(url), { seed, onCall })).text).toBe("text");
  }
  const bodies = requests.map(({ body }) => body);
  expect(bodies.slice(2)).toEqual(bodies.slice(0, 2).map((body) => ({ ...body, ...added })));
  const fingerprint = provider === "mistral" ? undefined : "fp";
  const seen = (seed, status) => [{ provider, seed, status, model: "served", fingerprint, ok: true, replayed: false }];
  const [unseeded, sent] = [seen(undefined, "unseeded"), seen(0, "sent")];
  expect(onCall.mock.calls).toEqual([unseeded, unseeded, sent, sent]);
});

test("a retry after a 429 carries the same seed", async () => {
  const { url, requests } = await serve((request, response) =>
    request.index === 0 ? sendJson(response, {}, 429, { "retry-after-ms": "1" }) : answer(request, response),
  );
  const onCall = vi.fn();
  await generateText(call(createOpenAI(at(url)).chat("m"), { onCall }));
  expect(requests.map(({ body }) => body.seed)).toEqual([7, 7]);
  expect(onCall.mock.calls.map(([{ ok }]) => ok)).toEqual([false, true]);
});

test("each job of a queue has its own seed", async () => {
  const { url, requests } = await serve();
  const model = createOpenAI(at(url)).chat("m");
  await pLimit(3).map([...Array(12).keys()], (seed) => generateText(call(model, { seed }, { prompt: String(seed) })));
  expect(requests.filter(({ body }) => String(body.seed) === body.messages[0].content)).toHaveLength(12);
});

test("keeps the call's own seed, and warns of temperature 0", async () => {
  const { url, requests } = await serve();
  const [onCall, onWarning] = [vi.fn(), vi.fn()];
  await generateText(call(createOpenAI(at(url)).chat("m"), { onCall, onWarning }, { seed: 5, temperature: 0 }));
  expect(requests[0].body.seed).toBe(5);
  expect(onCall.mock.calls).toMatchObject([[{ seed: 5, status: "kept" }]]);
  expect(onWarning.mock.calls).toMatchObject([[{ code: "temperature-zero" }]]);
});

test("refuses a model whose seed the AI SDK would drop, before any request", async () => {
  const { url, requests } = await serve();
  const refused = { code: "seed-unsupported" };
  await expect(generateText(call(createOpenAI(at(url))("m"), { provider: "openai-chat" }))).rejects.toMatchObject(
    refused,
  );
  await expect(generateText(call(createAnthropic(at(url))("m"), {}))).rejects.toMatchObject(refused);
  expect(requests).toEqual([]);
});

test("believes a provider under another name that says it dropped the seed", async () => {
  const { url } = await serve();
  const model = createAnthropic(at(url, { name: "gateway" }))("m");
  await expect(generateText(call(model, {}))).rejects.toMatchObject({ code: "seed-unsupported" });
  const [onCall, onWarning] = [vi.fn(), vi.fn()];
  await streamText(call(model, { onUnsupported: "warn", onCall, onWarning })).text;
  expect(onCall.mock.calls).toMatchObject([[{ status: "omitted" }]]);
  expect(onWarning.mock.calls).toMatchObject([[{ code: "seed-omitted" }]]);
});

test("takes a corrected row for an endpoint that the table lists without a seed", async () => {
  const { url, requests } = await serve();
  const provider = defineProvider("deepseek", { wire_field: "seed" });
  await generateText(call(createOpenAICompatible(at(url, { name: "deepseek" }))("m"), { provider }));
  expect(requests[0].body.seed).toBe(7);
});

test("shows raw chunks only to a caller who asked for them", async () => {
  const { url } = await serve();
  for (const includeRawChunks of [false, true]) {
    const types = [];
    const { fullStream } = streamText(call(createOpenAI(at(url)).chat("m"), {}, { includeRawChunks }));
    for await (const { type } of fullStream) types.push(type);
    expect(types.includes("raw")).toBe(includeRawChunks);
  }
});

test.each([
  [{ seed: "7" }, "invalid-request-seed"],
  [{ seed: 7, provider: "anthropic" }, "seed-unsupported"],
  [{ seed: 7, provider: "openai" }, "unknown-provider"],
  [{ sed: 7 }, "invalid-options"],
  [{}, "invalid-options"],
])("refuses %o when it is built", (options, code) => expect(codeOf(() => seedMiddleware(options))).toBe(code));
