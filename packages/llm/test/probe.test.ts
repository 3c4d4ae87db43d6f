import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import schema from "@seedpath/spec/schemas/probe-report.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { defineProvider, probe } from "../src/index.js";
import { answer, sendJson, serve } from "./fake-server.js";

const sampled = (seed) => (seed === undefined ? randomUUID() : createHash("sha256").update(String(seed)).digest("hex"));
const saying = (content, backend?) => (request, response) =>
  answer(request, response, content(request), backend?.(request));
const honouring = saying(({ body }) => sampled(body.seed));
const refusing = (when, status, body, headers?) => (request, response) =>
  when(request) ? sendJson(response, body, status, headers) : honouring(request, response);
const hasSeed = ({ body }) => "seed" in body;
const always = () => true;
const now = { "retry-after": "0" };

async function probed(handle, options = {}) {
  const { url, requests } = await serve(handle);
  const settled = probe({ provider: "openai-compatible", baseUrl: `${url}/v1`, model: "m", ...options });
  return { outcome: await settled.catch((error) => error), requests };
}

function cached() {
  const cache = new Map();
  return saying(({ raw }) => cache.get(raw) ?? cache.set(raw, randomUUID()).get(raw));
}

const laterHalf = ({ index }) => (index < 6 ? "a" : "b");

test.each([
  ["honoured", "a seeded sampler", honouring],
  ["honoured", "a server with a default seed", saying(({ body }) => sampled(body.seed ?? 42))],
  [
    "honoured",
    "equal replies from two backends",
    saying(
      ({ body }) => sampled(body.seed),
      (r) => ({ fingerprint: laterHalf(r) }),
    ),
  ],
  ["ignored", "fresh replies", saying(() => randomUUID())],
  ["ignored", "fresh replies with one opening", saying(() => `Here are forty strange new words: ${randomUUID()}`)],
  ["constant", "greedy decoding", saying(() => "same")],
  ["constant", "a cache before a server that ignores seeds", cached()],
  ["unstable", "batching", saying(({ body, index }) => sampled(index > 12 ? undefined : body.seed))],
  ["unstable", "one stray reply", saying(({ body, index }) => sampled(index === 5 ? undefined : body.seed))],
  ["unstable", "replies that drift", saying(({ body }) => sampled(body.seed) + randomUUID())],
  [
    "backend-changed",
    "a new fingerprint",
    saying(
      (r) => laterHalf(r) + sampled(r.body.seed),
      (r) => ({ fingerprint: laterHalf(r) }),
    ),
  ],
  [
    "backend-changed",
    "a new model",
    saying(
      (r) => laterHalf(r) + sampled(r.body.seed),
      (r) => ({ model: laterHalf(r) }),
    ),
  ],
  ["rejected", "an array-shaped 400", refusing(hasSeed, 400, [{ error: { message: 'Unknown name "seed"' } }])],
  ["rejected", "a 422", refusing(hasSeed, 422, { detail: [{ type: "extra_forbidden" }] })],
  ["inconclusive", "empty replies", saying(() => "")],
  ["inconclusive", "a coin", saying(({ index }) => (index % 2 ? "heads" : "tails"))],
  ["inconclusive", "a seeded coin", saying(({ body }) => (body.seed % 2 ? "heads" : "tails"))],
  ["honoured", "429s that pass", refusing(({ index }) => index === 1 || index === 14, 429, {}, now)],
])("says %s of %s", async (verdict, _name, handle) => {
  const { outcome, requests } = await probed(handle);
  expect(outcome).toMatchObject({ verdict, requests: requests.length });
  expect(new Ajv({ allowUnionTypes: true }).validate(schema, outcome)).toBe(true);
});

test.each([
  [
    "openai-chat",
    "/v1/",
    "/v1/chat/completions",
    "authorization",
    (b) => [b.seed, b.temperature, b.max_completion_tokens],
  ],
  [
    "azure-openai",
    "/d?api-version=1",
    "/d/chat/completions?api-version=1",
    "api-key",
    (b) => [b.seed, b.temperature, b.max_completion_tokens],
  ],
  [
    "gemini-openai",
    "/openai",
    "/openai/chat/completions",
    "authorization",
    (b) => [b.seed, b.temperature, b.max_tokens],
  ],
  ["mistral", "", "/v1/chat/completions", "authorization", (b) => [b.random_seed, b.temperature, b.max_tokens]],
  ["ollama", "", "/api/chat", "authorization", ({ options: o }) => [o.seed, o.temperature, o.num_predict]],
  [
    "gemini",
    "",
    "/v1beta/models/m:generateContent",
    "x-goog-api-key",
    ({ generationConfig: c }) => [c.seed, c.temperature, c.maxOutputTokens],
  ],
])("speaks %s, within its budget", async (provider, base, path, header, settingsOf) => {
  const { url, requests } = await serve(saying(({ body }) => sampled(settingsOf(body)[0])));
  const report = await probe({ provider, baseUrl: url + base, model: "m", apiKey: "the-key\n" });
  expect(report).toMatchObject({ verdict: "honoured", served_models: ["served"], requests: 17 });
  for (const request of requests) {
    expect([request.path, ...settingsOf(request.body).slice(1)]).toEqual([path, 1, 128]);
    expect(request.headers[header]).toMatch(/the-key$/);
  }
});

test("has its concurrent requests in flight together, and no others", async () => {
  const waiting = [];
  const { outcome } = await probed((request, response) => {
    waiting.push(() => honouring(request, response));
    if (request.index < 11 || waiting.length === 6) for (const reply of waiting.splice(0)) reply();
  });
  expect(outcome.verdict).toBe("honoured");
});

test("waits as long as Retry-After asks", async () => {
  const arrivals = [];
  await probed(refusing(() => arrivals.push(performance.now()) === 1, 429, {}, { "retry-after": "1" }));
  expect(arrivals[1] - arrivals[0]).toBeGreaterThan(950);
});

describe("a server with limits", () => {
  const phasesOf = ({ replies }) => new Set(replies.map(({ phase }) => phase));

  test("is probed at the rate that retry-after-ms sets, and is not called concurrent", async () => {
    let freeAt = 0;
    const { outcome } = await probed((request, response) => {
      const wait = freeAt - performance.now();
      // The header in seconds would end the probe, were it the one that counts.
      if (wait > 0)
        return sendJson(response, {}, 429, { "retry-after-ms": `${Math.ceil(wait) + 5}`, "retry-after": "3600" });
      freeAt = performance.now() + 60;
      honouring(request, response);
    });
    expect(outcome).toMatchObject({ verdict: "honoured", replies: { length: 17 } });
    expect(outcome.requests).toBeGreaterThan(24);
  });

  test.for([429, 503])("that turns a second request away with %i is probed one at a time", async (status) => {
    let isBusy = false;
    const { outcome } = await probed(async (request, response) => {
      if (isBusy) return sendJson(response, {}, status, now);
      isBusy = true;
      // The first of the six concurrent requests is answered only when the other five have been turned away.
      if (request.index === 11) await sleep(500);
      isBusy = false;
      honouring(request, response);
    });
    expect(outcome).toMatchObject({
      verdict: "honoured",
      reason: expect.stringContaining("only one request at a time"),
    });
    expect(phasesOf(outcome)).toEqual(new Set(["serial"]));
  });

  test("that queues requests has time for all of them", async () => {
    let queue = Promise.resolve();
    const { outcome } = await probed(
      (request, response) => {
        queue = queue.then(() => sleep(request.index < 11 ? 0 : 300)).then(() => honouring(request, response));
      },
      { timeoutMs: 1000 },
    );
    expect(outcome).toMatchObject({ verdict: "honoured", requests: 17 });
  });
});

test("a renamed row is probed as its base is", async () => {
  const { requests } = await probed(honouring, {
    provider: defineProvider("azure-openai", { id: "mine" }),
    apiKey: "k",
  });
  expect(requests[0]).toMatchObject({ headers: { "api-key": "k" }, body: { max_completion_tokens: 128 } });
  expect(requests[0].headers.authorization).toBeUndefined();
});

test("a dummy key is not masked inside a word", async () => {
  const { outcome } = await probed(
    saying(
      ({ body }) => sampled(body.seed),
      () => ({ fingerprint: "fp_ollama" }),
    ),
    { apiKey: "ollama" },
  );
  expect(outcome.fingerprints).toEqual(["fp_ollama"]);
});

test.for([undefined, "sk-in-the-path"])(
  "keeps a key in the path out of an error, with the apiKey %s",
  async (apiKey) => {
    const { url } = await serve((request, response) => sendJson(response, { error: `No route ${request.path}` }, 404));
    const baseUrl = `${url}/sk-in-the-path/v1`;
    const { message } = await probe({ provider: "groq", baseUrl, model: "m", apiKey }).catch((error) => error);
    expect(message).toMatch(/\/\[key\]\/v1\/chat\/completions gave.*No route \/\[key\]\/v1/);
  },
);

describe("is no verdict", () => {
  const page = (status) => (_request, response) => response.writeHead(status, now).end("<!doctype html><h1>Oops");
  const failedReply = { choices: [{ message: { content: "half" }, finish_reason: "error" }] };
  const tomorrow = { "retry-after": new Date(Date.now() + 86_400_000).toUTCString() };

  test.for([
    [
      "a wrong key",
      refusing(always, 401, { error: { message: "Bad key the-...-key" } }),
      /refused the API key \(status 401\)\. This/,
      1,
    ],
    ["an unknown model", refusing(always, 404, { error: "no model m" }), /status 404, no model m/, 1],
    ["a 400 for everything", refusing(always, 400, [{ error: { message: "bad the-key" } }]), /bad \[key\]/, 1],
    ["one 400", refusing(({ index }) => index === 1, 400, {}), /status 400/, 5],
    ["a 400 from the second request on", refusing(({ index }) => index > 0, 400, {}), /status 400/, 3],
    ["a 500 for seeds", refusing(hasSeed, 500, {}, now), /keep failing: status 500/, 4],
    ["endless 429s", refusing(always, 429, {}, now), /keep failing: status 429/, 3],
    ["a 500 for every other request", refusing(({ index }) => index % 2 === 0, 500, {}, now), /keep failing/, 13],
    ["a reply that ended in an error", refusing(hasSeed, 200, failedReply), /The reply ended with "error"/, 2],
    ["a reply without choices", refusing(always, 200, { choices: null }), /not a finished answer/, 1],
    ["a long Retry-After", refusing(always, 429, {}, tomorrow), /asks for a wait of \d+ s/, 1],
    ["an HTML 502", page(502), /status 502, an HTML page/, 3],
    ["an HTML 200", page(200), /no usable reply: status 200, an HTML page/, 1],
    ["a huge reply", (_request, response) => response.end("x".repeat(2 ** 21)), /larger than 1 MiB/, 1],
    ["a dropped connection", (_request, response) => response.destroy(), /no connection/, 3],
  ])("%s", async ([_name, handle, message, count]) => {
    const { outcome, requests } = await probed(handle, { apiKey: "the-key" });
    expect(outcome).toMatchObject({ code: "probe-failed", message: expect.stringMatching(message) });
    expect(requests).toHaveLength(count);
  });

  test("a timeout", async () => {
    const { outcome } = await probed((_request, response) => response.write("{"), { timeoutMs: 20 });
    expect(outcome).toMatchObject({ code: "probe-failed", message: expect.stringContaining("timed out after 0.02 s") });
  });

  test("a redirect, which the key does not follow", async () => {
    const elsewhere = await serve();
    const { outcome } = await probed(refusing(always, 307, {}, { location: elsewhere.url }), { apiKey: "the-key" });
    expect(outcome.message).toMatch(/redirects/);
    expect(elsewhere.requests).toEqual([]);
  });

  test("the caller's abort", async () => {
    const controller = new AbortController();
    const { outcome } = await probed(() => controller.abort(), { signal: controller.signal });
    expect(outcome.name).toBe("AbortError");
  });
});

test("keeps a key that the server echoes out of the report", async () => {
  const echo = ({ headers }) => ({ model: headers.authorization, fingerprint: headers.authorization });
  const { outcome } = await probed(
    saying(({ headers }) => headers.authorization, echo),
    { apiKey: "the-key" },
  );
  expect(outcome.fingerprints).toEqual(["Bearer [key]"]);
  expect(JSON.stringify(outcome)).not.toContain("the-key");
});

test.each([
  { baseUrl: undefined },
  { baseUrl: "secret" },
  { apiKey: "secret\nkey" },
  { model: "" },
  { maxTokens: 0 },
  { provider: "anthropic" },
  { baseURL: "" },
])("refuses %o before any request", async (options) => {
  const { outcome, requests } = await probed(honouring, options);
  expect([outcome.code, requests]).toEqual(["invalid-options", []]);
  expect(outcome.message).not.toContain("secret");
});

test.each([
  ["one broken replica of two", refusing(({ index }) => index % 2 === 1, 404, { error: "model not found" })],
  [
    "a proxy's page",
    (request, response) => (hasSeed(request) ? response.writeHead(400).end("<html>") : honouring(request, response)),
  ],
])("does not take %s for a refusal of the seed", async (_name, handle) => {
  expect((await probed(handle)).outcome).toMatchObject({ code: "probe-failed" });
});

test("keeps a key in the query out of an error that quotes the address", async () => {
  const { url } = await serve((request, response) => sendJson(response, { error: `No route ${request.path}` }, 404));
  const { message } = await probe({ provider: "gemini", baseUrl: `${url}?key=FAKE123`, model: "m" }).catch(
    (error) => error,
  );
  expect(message).toContain("key=[key]");
});
