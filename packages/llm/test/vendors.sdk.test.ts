import { setTimeout as sleep } from "node:timers/promises";
import { DefaultSeedGenerator } from "@seedpath/core";
import OpenAI from "openai";
import pLimit from "p-limit";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { requestSeed, seededFetch } from "../src/index.js";
import { answer, sendJson, serve } from "./fake-server.js";
import { withFetch, withParams } from "./fixtures/sdk-calls.js";

beforeAll(() => {
  for (const name of ["LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "MISTRAL_SDK_TELEMETRY"]) vi.stubEnv(name, "false");
});

const nested = (parent, siblings) => (seed) => ({ [parent]: { ...siblings, seed } });
/** What a seed must add to, or change in, the SDK's unseeded request. */
const WIRE = {
  openai: (seed) => ({ seed }),
  langchain: (seed) => ({ seed }),
  openrouter: (seed) => ({ seed, provider: { require_parameters: true } }),
  gemini: nested("generationConfig", { topK: 4 }),
  geminiAlone: nested("generationConfig", {}),
  mistral: (seed) => ({ random_seed: seed }),
  anthropic: () => ({}),
  ollama: nested("options", { top_k: 4 }),
  ollamaAlone: nested("options", {}),
};

const calls = Object.entries({ seedParams: withParams, seededFetch: withFetch }).flatMap(([way, table]) =>
  Object.entries(table).map(([sdk, call]) => ({ way, sdk, call })),
);

describe.each(calls)("$sdk with $way", ({ sdk, call }) => {
  test("sends the seed in its field, 0 too, and changes nothing else", async () => {
    const { url, requests } = await serve();
    for (const seed of [undefined, 7, 0]) await call(url, seed, "Hi");
    const [unseeded, ...seeded] = requests;
    expect(unseeded.raw).not.toMatch(/seed/i);
    expect(seeded.map(({ body }) => body)).toEqual([7, 0].map((seed) => ({ ...unseeded.body, ...WIRE[sdk](seed) })));
  });

  test.each([12, 3])("gives each job its own seed, %i at a time through a queue", async (width) => {
    const { url, requests } = await serve(async (request, response) => {
      await sleep((request.index * 7) % 5);
      answer(request, response);
    });
    const run = new DefaultSeedGenerator({ globalSeed: 42, taskId: "t", repIndex: 0 });
    const seedOf = (sample) => requestSeed(run, "agent", { sample });
    await pLimit(width).map([...Array(12).keys()], (sample) => call(url, seedOf(sample), `job-${sample}`));
    expect(requests).toHaveLength(12);
    for (const { raw, body } of requests)
      expect(body).toMatchObject(WIRE[sdk](seedOf(Number(/job-(\d+)/.exec(raw)[1]))));
  });
});

test.each([withParams.openai, withFetch.openai])("a retry after a 429 carries the same seed (%#)", async (call) => {
  const { url, requests } = await serve((request, response) =>
    request.index < 2 ? sendJson(response, {}, 429, { "retry-after-ms": "1" }) : answer(request, response),
  );
  await call(url, 7, "Hi");
  const sent = '{"model":"m","messages":[{"role":"user","content":"Hi"}],"seed":7}';
  expect(requests.map(({ raw }) => raw)).toEqual([sent, sent, sent]);
});

test("Responses through a fetch for chat is refused in clear words, without retries", async () => {
  const { url, requests } = await serve();
  const fetch = vi.fn(seededFetch({ provider: "openai-chat", seed: 7 }));
  const call = new OpenAI({ apiKey: "test-key", baseURL: `${url}/v1`, fetch }).responses.create({
    model: "m",
    input: "Hi",
  });
  await expect(call).rejects.toMatchObject({
    code: "wrong-endpoint",
    message: expect.stringContaining("openai-responses"),
  });
  expect([fetch.mock.calls.length, requests.length]).toEqual([1, 0]);
});
