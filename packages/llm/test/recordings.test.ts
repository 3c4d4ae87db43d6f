import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import schema from "@seedpath/spec/schemas/recording.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import OpenAI from "openai";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Recordings, seededFetch } from "../src/index.js";
import { answer, codeOf, messages, post, replyTo, scratch, sendJson, serve, sse } from "./fake-server.js";

const CHAT = "/v1/chat/completions";
const through = (recordings, more = {}) => seededFetch({ provider: "openai-chat", seed: 7, recordings, ...more });
const ask = async (recordings, url, body = {}, more = {}) =>
  (await post(through(recordings, more), url + CHAT, body)).text();
const filesOf = (folder) => readdirSync(folder).map((name) => join(folder, name));
const replayOnly = (folder) => new Recordings(folder, { mode: "replay" });
const ajv = new Ajv({ allowUnionTypes: true });

afterEach(() => vi.unstubAllEnvs());

const apiKey = "secret-key";
describe.each([
  ["openai-chat", "sent", (url, fetch) => new OpenAI({ apiKey, baseURL: `${url}/v1`, fetch }).chat.completions],
  ["anthropic", "omitted", (url, fetch) => new Anthropic({ apiKey, baseURL: url, fetch }).messages],
])("through the SDK for %s", (provider, status, client) => {
  const create = (url, fetch, stream) => client(url, fetch).create({ model: "m", messages, max_tokens: 9, stream });

  test.each([false, true])(
    "a concurrent run replays byte for byte with the server stopped (stream: %s)",
    async (stream) => {
      const [folder, server, onCall] = [scratch(), await serve(), vi.fn()];
      const fetchFor = (recordings, seed) => seededFetch({ provider, seed, recordings, onCall });
      const bytes = async (fetch) =>
        Buffer.from(await (await create(server.url, fetch, stream).asResponse()).arrayBuffer());
      const run = (recordings) => Promise.all([1, 2, 3, 1, 1].map((seed) => bytes(fetchFor(recordings, seed))));
      const recorded = await run(new Recordings(folder));
      await server.stop();
      onCall.mockClear();
      expect(await run(replayOnly(folder))).toEqual(recorded);
      expect([new Set(recorded.map(String)).size, server.requests.length, filesOf(folder).length]).toEqual([3, 3, 3]);
      expect(onCall.mock.calls).toMatchObject(Array(5).fill([{ status, model: "served", replayed: true }]));
    },
  );

  test("the SDK reads the same events from a replay", async () => {
    const [recordings, server] = [new Recordings(scratch()), await serve()];
    async function events() {
      const seen = [];
      for await (const event of await create(server.url, through(recordings, { provider }), true)) seen.push(event);
      return seen;
    }
    const live = await events();
    await server.stop();
    expect(live.length).toBeGreaterThan(1);
    expect(await events()).toEqual(live);
  });

  test.each([false, true])("a miss names the request, and is not retried (stream: %s)", async (stream) => {
    const { url, requests } = await serve();
    const fetch = vi.fn(through(replayOnly(scratch()), { provider }));
    await expect(create(url, fetch, stream)).rejects.toThrow(
      /no recording of the .* request to .*seed 7, ending in .*Hi/,
    );
    expect([fetch.mock.calls.length, requests.length]).toEqual([1, 0]);
  });
});

describe("the key", () => {
  test("ignores spelling, credentials and the server's address", async () => {
    const [recordings, first, second] = [new Recordings(scratch()), await serve(), await serve()];
    const headers = { authorization: "Bearer secret-1", "x-api-key": "secret-2", cookie: "secret-3" };
    const reply = await post(through(recordings), `${first.url}${CHAT}?key=secret-4`, '{"a":1,"b":"\u00e9"}', {
      headers,
    });
    expect(await ask(recordings, second.url, '{ "b": "\\u00e9", "a": 1.0 }')).toBe(await reply.text());
    expect(readFileSync(filesOf(recordings.folder)[0], "utf8")).not.toContain("secret");
  });

  test("tells apart all that can change a reply", async () => {
    const [recordings, { url, requests }] = [new Recordings(scratch()), await serve()];
    const bodies = [
      '{"n":9007199254740992}',
      '{"n":9007199254740993}',
      '{"__proto__":1}',
      '{"n":[1,2]}',
      '{"n":[2,1]}',
      "{}",
    ];
    for (const body of bodies) await ask(recordings, url, body);
    for (const more of [{ seed: 0 }, { seed: undefined }, { provider: "groq" }]) await ask(recordings, url, {}, more);
    await post(through(recordings), `${url}${CHAT}?api-version=2`, {});
    await post(through(recordings), url + CHAT, {}, { headers: { "anthropic-beta": "b" } });
    expect([requests.length, filesOf(recordings.folder).length]).toEqual([11, 11]);
  });

  test("of the committed sample is the spec's, and the sample replays", async () => {
    const folder = join(import.meta.dirname, "samples/recordings");
    const head = '{"headers":{},"path":"/v1/messages","provider":"anthropic","query":{},"seed":7}';
    const body = '{"messages":[{"content":"Hi","role":"user"}],"model":"m","stream":true}';
    const key = createHash("sha256").update(`[${head},${body}]`).digest("hex").slice(0, 32);
    const sample = JSON.parse(readFileSync(join(folder, `${key}.json`), "utf8"));
    expect(ajv.validate(schema, sample), ajv.errorsText()).toBe(true);
    const reply = await post(through(replayOnly(folder), { provider: "anthropic" }), "/v1/messages", body);
    expect(await reply.text()).toBe(replyTo({ path: "/v1/messages" }, "Hello").chunks.join(""));
  });
});

describe("modes", () => {
  test("refresh renews each reply once, so that its own run replays", async () => {
    const [folder, { url, requests }] = [scratch(), await serve()];
    const replies = [await ask(new Recordings(folder), url)];
    for (const _run of [1, 2]) {
      const refresh = new Recordings(folder, { mode: "refresh" });
      const run = [...(await Promise.all([ask(refresh, url), ask(refresh, url)])), await ask(refresh, url)];
      expect(run).toEqual(Array(3).fill(await ask(replayOnly(folder), url)));
      replies.push(run[0]);
    }
    expect([new Set(replies).size, requests.length, filesOf(folder).length]).toEqual([3, 3, 1]);
  });

  test("a failed refresh leaves the old reply", async () => {
    const folder = scratch();
    const { url } = await serve((request, response) =>
      request.index ? sendJson(response, {}, 500) : answer(request, response),
    );
    const old = await ask(new Recordings(folder), url);
    await ask(new Recordings(folder, { mode: "refresh" }), url);
    expect(await ask(replayOnly(folder), url)).toBe(old);
  });

  test("a replay tells a missing folder from a missing reply", async () => {
    const folder = scratch();
    await expect(ask(replayOnly(folder), "")).rejects.toThrow("No call was made. Record it");
    await expect(ask(replayOnly(join(folder, "typo")), "")).rejects.toThrow("The folder does not exist");
  });

  test("a run that adds to its recordings is told when the server's fingerprint has moved", async () => {
    let fingerprint = "old";
    const { url } = await serve((request, response) => answer(request, response, "x", { fingerprint }));
    const [recordings, onWarning] = [new Recordings(scratch()), vi.fn()];
    // Recorded under another address, so that only the replay can make the old fingerprint known for this one.
    await ask(recordings, "", {}, { fetch: (path, init) => fetch(url + path, init) });
    fingerprint = "new";
    for (const seed of [7, 8]) await ask(recordings, url, {}, { seed, onWarning });
    const warning = { code: "fingerprint-changed", message: expect.stringContaining('from "old" to "new"') };
    expect(onWarning.mock.calls).toEqual([[warning]]);
  });

  test("come from the environment unless the code names one", async () => {
    vi.stubEnv("SEEDPATH_RECORDINGS_MODE", "replay");
    await expect(ask(new Recordings(scratch()), "")).rejects.toMatchObject({ code: "recording-missing" });
    expect(new Recordings("a", { mode: "refresh" }).mode).toBe("refresh");
    vi.stubEnv("SEEDPATH_RECORDINGS_MODE", "repaly");
    expect(() => new Recordings("a")).toThrow(/SEEDPATH_RECORDINGS_MODE is "repaly"/);
    expect(codeOf(() => new Recordings("a", { mod: "replay" }))).toBe("invalid-options");
  });
});

describe("a reply", () => {
  const [first, ...rest] = replyTo({ path: CHAT }, "x").chunks;
  const streaming = (response) => response.writeHead(200, { "content-type": "text/event-stream" });

  test.each([
    ["an error status", (response) => sendJson(response, {}, 500), 0],
    ["an error under 200", (response) => sendJson(response, { error: { message: "no" } }), 1],
    ["an HTML page", (response) => response.end("<html>"), 1],
    ["half a document", (response) => response.end('{"choices":['), 1],
    [
      "bytes that are not UTF-8",
      (response) => response.end(Buffer.from(JSON.stringify(replyTo({ path: CHAT }).whole), "latin1")),
      1,
    ],
    ["a stream without its last event", (response) => streaming(response).end(first + rest[0]), 1],
    ["a stream with an error event", (response) => streaming(response).end(sse({ error: "no" }) + rest[1]), 1],
    ["a stream that breaks", (response) => streaming(response).write(first, () => response.destroy()), 1],
  ])("is not stored when it is %s", async (_name, respond, warnings) => {
    const [folder, onWarning, { url }] = [scratch(), vi.fn(), await serve((_request, response) => respond(response))];
    await Promise.allSettled([ask(new Recordings(folder), url, {}, { onWarning })]);
    expect(filesOf(folder)).toEqual([]);
    expect(onWarning.mock.calls).toMatchObject(Array(warnings).fill([{ code: "not-recorded" }]));
  });

  const done = '"choices":[{"message":{},"finish_reason":"stop"}]';
  test.each([`{${done}}`, `{ "a": 1.0, "b": 12345678901234567890, ${done} }\r\n`, `\ufeff{"2":1,"1":2,${done}}`])(
    "keeps the bytes %j, in a file that follows the schema",
    async (text) => {
      const [recordings, { url }] = [
        new Recordings(join(scratch(), "new")),
        await serve((_, response) => response.end(text)),
      ];
      await ask(recordings, url);
      const replayed = await post(through(replayOnly(recordings.folder)), CHAT, {});
      expect(Buffer.from(await replayed.arrayBuffer())).toEqual(Buffer.from(text));
      const stored = JSON.parse(readFileSync(filesOf(recordings.folder)[0], "utf8"));
      expect(ajv.validate(schema, stored), ajv.errorsText()).toBe(true);
    },
  );

  test("streams while it is recorded, and is on disk before its last event is seen", async () => {
    let upstream: import("node:http").ServerResponse;
    const { url } = await serve((_request, response) => {
      upstream = streaming(response);
      upstream.write(first);
    });
    const folder = scratch();
    const reader = (await post(through(new Recordings(folder)), url + CHAT, { stream: true })).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toBe(first);
    upstream.write(rest.join(""), () => setTimeout(() => upstream.end(), 30));
    await reader.read();
    const stored = JSON.parse(readFileSync(filesOf(folder)[0], "utf8"));
    expect(stored).toMatchObject({ seed: 7, model: "served", fingerprint: "fp" });
  });
});

describe("a file", () => {
  const unsealed = (text) => text.replace(/"reply_sha256".*/, "");

  async function recorded(body = {}) {
    const [recordings, server] = [new Recordings(scratch()), await serve()];
    const reply = await ask(recordings, server.url, body);
    const [path] = filesOf(recordings.folder);
    return { recordings, ...server, reply, path, text: readFileSync(path, "utf8") };
  }

  test.each([
    ["empty", () => "", "damaged-recording"],
    ["cut short", (text) => text.slice(0, -20), "damaged-recording"],
    ["in conflict", (text) => `<<<<<<< HEAD\n${text}`, "damaged-recording"],
    ["in Latin-1", (text) => Buffer.from(text, "latin1"), "damaged-recording"],
    ["another request's", (text) => text.replace('"key": "', '"key": "0'), "damaged-recording"],
    ["without a body", (text) => text.replace('"lines"', '"line"'), "damaged-recording"],
    ["without its last event", (text) => unsealed(text).replace("[DONE]", ""), "damaged-recording"],
    ["changed within its reply", (text) => text.replace("\u00e9", "e"), "damaged-recording"],
    ["newer", (text) => text.replace('"format": 1', '"format": 2'), "unsupported-format"],
  ])("that is %s is named, and never taken for a miss", async (_name, damage, code) => {
    const { recordings, url, requests, path, text } = await recorded({ stream: true });
    writeFileSync(path, damage(text));
    const failure = { code, message: expect.stringContaining(path) };
    await expect(ask(recordings, url, { stream: true })).rejects.toMatchObject(failure);
    expect(requests).toHaveLength(1);
  });

  test("that was edited on purpose replays as edited", async () => {
    const { recordings, url, reply, path, text } = await recorded();
    writeFileSync(path, unsealed(text).replace("\u00e9", "e"));
    expect(await ask(recordings, url)).toBe(reply.replace("\u00e9", "e"));
  });

  test("replays the same bytes after a checkout with CRLF and a BOM", async () => {
    const { recordings, url, reply, path, text } = await recorded({ stream: true });
    writeFileSync(path, `\ufeff${text.replaceAll("\n", "\r\n")}`);
    expect(await ask(recordings, url, { stream: true })).toBe(reply);
  });

  test("is awaited while another worker holds its claim, and recorded once that is abandoned", async () => {
    const { recordings, url, requests, path } = await recorded();
    const claim = `${path}.claim`;
    mkdirSync(claim);
    const refresh = new Recordings(recordings.folder, { mode: "refresh" });
    const impatient = post(through(refresh), url + CHAT, {}, { signal: AbortSignal.timeout(30) });
    const waiting = ask(refresh, url);
    await Promise.all([expect(impatient).rejects.toMatchObject({ name: "TimeoutError" }), sleep(80)]);
    expect(requests).toHaveLength(1);
    utimesSync(claim, 0, 0);
    await waiting;
    expect([requests.length, filesOf(recordings.folder)]).toEqual([2, [path]]);
  });

  test.each([false, true])("that appears during the call is never contradicted (stream: %s)", async (stream) => {
    const earlier = await recorded({ stream });
    const folder = scratch();
    const { url } = await serve((request, response) => {
      writeFileSync(earlier.path.replace(earlier.recordings.folder, folder), earlier.text);
      answer(request, response);
    });
    const outcome = await ask(new Recordings(folder), url, { stream }).catch(({ code }) => code);
    expect(outcome).toBe(stream ? "recording-failed" : earlier.reply);
  });

  test("in place of the folder is reported before any call", async () => {
    const { url, requests, path } = await recorded();
    await expect(ask(new Recordings(path), url)).rejects.toMatchObject({ code: "recording-failed" });
    expect(requests).toHaveLength(1);
  });
});
