import { Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { defineProvider, seededFetch } from "../src/index.js";
import { answer, codeOf, post, replyTo, sendJson, serve } from "./fake-server.js";

const CHAT = "/v1/chat/completions";
const seeded = (more = {}) => seededFetch({ provider: "openai-chat", seed: 7, ...more });

describe("the request", () => {
  test.each([
    [
      "openai-chat",
      '{ "n": 1.0, "id": 12345678901234567890 }\n',
      '{ "n": 1.0, "id": 12345678901234567890,"seed":7 }\n',
    ],
    ["openai-chat", "{}", '{"seed":7}'],
    ["openai-chat", '{"seed": null, "s": "\\u00e9\\\\"}', '{"seed": 7, "s": "\\u00e9\\\\"}'],
    ["openai-chat", '{"seed":1,"s\\u0065ed":null}', '{"seed":1,"s\\u0065ed":7}'],
    ["openai-chat", '{"a":{"seed":1},"b":"\\"seed\\":2"}', '{"a":{"seed":1},"b":"\\"seed\\":2","seed":7}'],
    ["openai-chat", '{"seed": 9223372036854775807}', '{"seed": 9223372036854775807}'],
    ["openrouter", '{"provider":{"only":["a"]}}', '{"provider":{"only":["a"],"require_parameters":true},"seed":7}'],
  ])("to %s keeps the bytes of %s", async (provider, given, sent) => {
    const { url, requests } = await serve();
    await post(seeded({ provider }), url + CHAT, given);
    expect(requests[0].raw).toBe(sent);
  });

  const text = '{"p":"\u00e9"}';
  const headers = { "Content-Length": "10", "content-type": "application/json" };
  const init = (body, more = {}) => ({ method: "post", headers, body, duplex: "half", ...more });
  test.each([
    ["a stale length", (url) => [url, init(text)]],
    ["headers as pairs", (url) => [new URL(url), init(text, { headers: Object.entries(headers) })]],
    ["a trailing slash and a query", (url) => [`${url}/?a=b`, init(text, { headers: new Headers(headers) })]],
    ["a Request", (url) => [new Request(url, init(text))]],
    ["a Request with another body", (url) => [new Request(url, init("{}")), { body: text }]],
    ["a Buffer", (url) => [url, init(Buffer.from(text))]],
    ["a Blob", (url) => [url, init(new Blob([text], { type: "application/json" }), { headers: undefined })]],
    ["a web stream", (url) => [url, init(new Blob([text]).stream())]],
    ["a Node stream", (url) => [url, init(Readable.from([Buffer.from(text)]))]],
  ])("is seeded with %s", async (_name, call) => {
    const { url, requests } = await serve();
    await seeded()(...call(url + CHAT));
    expect(requests).toMatchObject([
      { raw: '{"p":"\u00e9","seed":7}', headers: { "content-type": "application/json" } },
    ]);
  });

  test.each([
    [CHAT, "[]", "invalid-request-body"],
    [CHAT, '{"a":', "invalid-request-body"],
    [CHAT, undefined, "invalid-request-body"],
    [CHAT, gzipSync("{}"), "invalid-request-body"],
    [CHAT, Buffer.from('{"p":"\u00e9"}', "latin1"), "invalid-request-body"],
    [CHAT, new FormData(), "invalid-request-body"],
    [CHAT, '{"seed":9223372036854775808}', "seed-out-of-range"],
    [CHAT, '{"seed":"7"}', "invalid-request-seed"],
    ["/v1/responses", "{}", "wrong-endpoint"],
    ["/v1/completions", "{}", "wrong-endpoint"],
    ["/v1/models/m:streamGenerateContent?alt=sse", "{}", "wrong-endpoint"],
  ])("to %s is refused rather than sent unseeded (%#)", async (path, body, code) => {
    const { url, requests } = await serve();
    await expect(seeded()(url + path, { method: "POST", body })).rejects.toMatchObject({ code });
    expect(requests).toEqual([]);
    await seeded({ seed: undefined, onCall() {} })(url + path, { method: "POST", body });
    expect(requests).toHaveLength(1);
  });

  test.each([
    ["GET", CHAT],
    ["POST", `${CHAT}/chatcmpl-1`],
    ["POST", "/v1/embeddings"],
    ["POST", "/v1/threads/t/messages"],
    ["POST", "/v1/messages/count_tokens"],
  ])("%s %s passes through untouched", async (method, path) => {
    const [reply, options, onCall] = [new Response(), { method }, vi.fn()];
    const inner = vi.fn(async () => reply);
    expect(await seeded({ fetch: inner, onCall })(path, options)).toBe(reply);
    expect(inner.mock.calls[0][1]).toBe(options);
    expect(onCall).not.toHaveBeenCalled();
  });

  test("needs a seed, or the word that there is none", () => {
    expect(() => seededFetch({ provider: "groq" })).toThrow(/needs the option seed/);
  });

  test("goes to the paths of a user's entry", async () => {
    const { url, requests } = await serve();
    await post(seeded({ provider: defineProvider("groq", { paths: ["/talk"] }) }), `${url}/talk`, {});
    expect(requests[0].body).toEqual({ seed: 7 });
  });

  test.each([
    [{ provider: "anthropic" }, "seed-unsupported"],
    [{ provider: "gemini", seed: 2 ** 31 }, "seed-out-of-range"],
    [{ provider: undefined }, "unknown-provider"],
    [{ sede: 1 }, "invalid-options"],
    [{ onCall: true }, "invalid-options"],
    [{ recordings: "folder" }, "invalid-options"],
  ])("is never made with %o", (options, code) => expect(codeOf(() => seeded(options))).toBe(code));
});

describe.each([
  ["unobserved", {}],
  ["observed", { onCall() {} }],
])("an %s reply", (_name, options) => {
  async function openStream(init = {}) {
    let upstream: import("node:http").ServerResponse;
    const { url } = await serve((_request, response) => {
      upstream = response.writeHead(200, { "content-type": "text/event-stream", "x-request-id": "r" });
      response.write("data: 1\n\n");
    });
    const reply = await post(seeded(options), url + CHAT, { stream: true }, init);
    expect([reply.url, reply.headers.get("x-request-id")]).toEqual([url + CHAT, "r"]);
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).toBe("data: 1\n\n");
    return { reader, upstream, closed: new Promise((resolve) => upstream.on("close", resolve)) };
  }

  test("streams as it arrives", async () => {
    const { reader, upstream } = await openStream();
    upstream.end("data: [DONE]\n\n");
    expect([(await reader.read()).value, (await reader.read()).done]).toEqual(["data: [DONE]\n\n", true]);
  });

  test("is aborted", async () => {
    const controller = new AbortController();
    const { reader, closed } = await openStream({ signal: controller.signal });
    controller.abort();
    await expect(reader.read()).rejects.toMatchObject({ name: "AbortError" });
    await closed;
  });

  test("is cancelled at the server", async () => {
    const { reader, closed } = await openStream();
    await Promise.all([reader.cancel(), closed]);
  });

  test("fails when it breaks off", async () => {
    const { reader, upstream } = await openStream();
    upstream.destroy();
    await expect(reader.read()).rejects.toThrow("terminated");
  });

  test("fails when a document breaks off", async () => {
    const { url } = await serve((_request, response) => response.write("{", () => response.destroy()));
    const reply = await post(seeded(options), url + CHAT, {});
    await expect(reply.json()).rejects.toThrow("terminated");
  });

  test("keeps an error status, and a failure to connect", async () => {
    const { url, stop } = await serve((_request, response) => sendJson(response, { error: "no" }, 503));
    const reply = await post(seeded(options), url + CHAT, {});
    expect([reply.status, await reply.json()]).toEqual([503, { error: "no" }]);
    await stop();
    await expect(post(seeded(options), url + CHAT, {})).rejects.toThrow("fetch failed");
  });
});

describe("onCall", () => {
  async function observe(url, body, options = {}) {
    const calls = [];
    await (await post(seeded({ onCall: (call) => calls.push(call), ...options }), url, body)).text();
    return calls;
  }

  test.each([
    ["openai-chat", CHAT, { status: "sent", fingerprint: "fp" }],
    ["anthropic", "/v1/messages", { status: "omitted" }],
    ["gemini", "/v1/models/m:generateContent", { status: "sent" }],
    ["ollama", "/api/chat", { status: "sent" }],
  ])("tells of a call to %s, streamed or not", async (provider, path, facts) => {
    const { url } = await serve();
    for (const stream of [false, true]) {
      const calls = await observe(url + path, { model: "m", stream }, { provider, onUnsupported: "omit" });
      expect(calls).toEqual([{ provider, seed: 7, model: "served", ok: true, replayed: false, ...facts }]);
    }
  });

  test("tells of a kept seed, of none, and of a failure", async () => {
    const { url } = await serve((_request, response) => sendJson(response, {}, 429));
    const failed = { model: "m", ok: false };
    const kept = await observe(url + CHAT, '{"model":"m","seed":9007199254740993}');
    expect(kept).toMatchObject([{ ...failed, status: "kept", seed: "9007199254740993" }]);
    const none = await observe(url + CHAT, { model: "m" }, { seed: undefined });
    expect(none).toMatchObject([{ ...failed, status: "unseeded", seed: undefined }]);
  });

  test("reads a stream that is cut into single bytes", async () => {
    const bytes = Buffer.from(
      replyTo({ path: CHAT }, "x", { model: "\u00e9" }).chunks.join("").replaceAll("\n", "\r\n"),
    );
    const fetch = async () => new Response(ReadableStream.from([...bytes].map((byte) => Uint8Array.of(byte))));
    expect(await observe(CHAT, { stream: true }, { fetch })).toMatchObject([{ model: "\u00e9", ok: true }]);
  });

  test("a fingerprint that changes is reported once, across fetches", async () => {
    const fingerprints = ["a", "a", "b", "a", "b"];
    const { url } = await serve((request, response) =>
      answer(request, response, "x", { fingerprint: fingerprints[request.index] }),
    );
    const onWarning = vi.fn();
    for (const seed of fingerprints.keys()) await post(seeded({ seed, onWarning }), url + CHAT, {});
    const warning = { code: "fingerprint-changed", message: expect.stringContaining('from "a" to "b"') };
    expect(onWarning.mock.calls).toEqual([[warning]]);
  });
});
