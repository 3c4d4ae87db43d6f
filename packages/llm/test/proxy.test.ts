import { once } from "node:events";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { contentId, DefaultSeedGenerator } from "@seedpath/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { requestSeed } from "../src/index.js";
import { MAX_BODY_BYTES, startProxy } from "../src/tools/proxy/proxy.js";
import { answer, messages, post, replyTo, serve } from "./fake-server.js";

const seeds = new DefaultSeedGenerator({ globalSeed: 42 });
const seedOf = (sample) => requestSeed(seeds.forTask(contentId("Hi")).forRepetition(0), "agent", { sample });

async function proxied(handle?) {
  const server = await serve(handle);
  const [calls, failures] = [[], []];
  const listeners = { onCall: (call) => calls.push(call), onFailure: (message) => failures.push(message) };
  const proxy = await startProxy({
    provider: "vllm",
    seeds,
    name: "agent",
    taskFrom: "content",
    baseUrl: `${server.url}/v1/`,
    port: 0,
    ...listeners,
  });
  onTestFinished(proxy.stop);
  return { ...server, calls, failures, proxy, chat: `${proxy.url}/chat/completions` };
}

/** Sends what fetch would tidy up or refuse to send. */
async function rawPost(url, options, write = (outgoing) => outgoing.end("{}")) {
  const outgoing = request(url, { method: "POST", agent: false, ...options }).on("error", () => {});
  write(outgoing);
  const [response] = await once(outgoing, "response");
  const result = { status: response.statusCode, body: await text(response) };
  outgoing.destroy();
  return result;
}

test("it passes the client's key, path and query on, and the server's status and headers back", async () => {
  const { chat, proxy, requests, url } = await proxied((_request, response) => {
    response.writeHead(429, { "retry-after": "3", "content-encoding": "gzip" }).end(gzipSync("Slow down."));
  });
  const response = await post(
    fetch,
    `${chat}?api-version=1`,
    { messages },
    { headers: { authorization: "Bearer mine", "Seedpath-Name": "agent" } },
  );
  expect([response.status, response.headers.get("retry-after"), await response.text()]).toEqual([
    429,
    "3",
    "Slow down.",
  ]);
  await fetch(`${proxy.url}/models`);
  expect(requests).toMatchObject([
    {
      path: "/v1/chat/completions?api-version=1",
      body: { seed: seedOf(0) },
      headers: { authorization: "Bearer mine", host: new URL(url).host },
    },
    { path: "/v1/models", raw: "" },
  ]);
  expect([requests[0].headers["seedpath-name"], requests[1].headers.authorization]).toEqual([undefined, undefined]);
  expect(proxy.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/v1$/);
});

test("it holds 200 streams at once, and each gets its chunks as they come", async () => {
  const waiting = [];
  const { chat, requests } = await proxied((incoming, response) => {
    const [first, ...rest] = replyTo(incoming).chunks;
    response.writeHead(200, { "content-type": "text/event-stream" }).write(first);
    waiting.push(() => response.end(rest.join("")));
  });
  const readers = await Promise.all(
    Array.from({ length: 200 }, async () => {
      const reader = (await post(fetch, chat, { messages, stream: true })).body.getReader();
      await reader.read();
      return reader;
    }),
  );
  for (const finish of waiting) finish();
  for (const reader of readers) expect(Buffer.from((await reader.read()).value).toString()).toContain("[DONE]");
  expect(new Set(requests.map(({ body }) => body.seed))).toEqual(new Set(readers.map((_, sample) => seedOf(sample))));
});

test("the head of a stream arrives before its first event", async () => {
  const { chat } = await proxied((_incoming, response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders(),
  );
  expect((await post(fetch, chat, { messages, stream: true })).status).toBe(200);
});

test.each([true, false])("a reply that is cut off reaches the client as cut off (stream: %s)", async (stream) => {
  const { chat, calls } = await proxied((incoming, response) =>
    response.write(stream ? replyTo(incoming).chunks[0] : "{", () => response.destroy()),
  );
  await expect(post(fetch, chat, { messages, stream }).then((response) => response.text())).rejects.toThrow();
  expect(calls).toMatchObject([{ ok: false }]);
});

test("a client that gives up ends its call at the server, and its retry keeps the seed", async () => {
  const controller = new AbortController();
  let closed: unknown;
  const { chat, calls, requests, failures } = await proxied((incoming, response) => {
    if (incoming.index > 0) return answer(incoming, response);
    closed = once(response, "close");
    controller.abort();
  });
  await expect(post(fetch, chat, { messages }, { signal: controller.signal })).rejects.toThrow();
  await closed;
  await post(fetch, chat, { messages });
  expect([requests.map(({ body }) => body.seed), calls.map(({ ok }) => ok), failures]).toEqual([
    [seedOf(0), seedOf(0)],
    [false, true],
    [],
  ]);
});

test("stopping reports the calls that were under way", async () => {
  const { chat, calls, requests, proxy } = await proxied(() => {});
  const pending = post(fetch, chat, { messages }).catch(() => "cut");
  await vi.waitFor(() => expect(requests).toHaveLength(1));
  await proxy.stop();
  expect([calls.map(({ ok }) => ok), await pending]).toEqual([[false], "cut"]);
});

test("neither it nor its client follows a redirect", async () => {
  const elsewhere = await serve();
  const { chat } = await proxied((_request, response) => response.writeHead(307, { location: elsewhere.url }).end());
  const response = await post(fetch, chat, { messages });
  expect([response.status, await response.text(), elsewhere.requests]).toEqual([
    502,
    expect.stringContaining("redirect"),
    [],
  ]);
});

test("a server that is down, and a refusal, are errors that say so", async () => {
  const { chat, proxy, stop, failures } = await proxied();
  await stop();
  const responses = [
    await post(fetch, chat, { messages }),
    await post(fetch, `${proxy.url}/messages`, {}),
    await post(fetch, chat, "["),
  ];
  expect(responses.map(({ status }) => status)).toEqual([502, 400, 400]);
  expect((await responses[1].json()).error.code).toBe("wrong-endpoint");
  expect(failures).toEqual(
    ["ECONNREFUSED", "/v1/messages", "not a JSON object"].map((part) => expect.stringContaining(part)),
  );
});

test("it turns away a foreign Host or Origin, and any target outside the base URL", async () => {
  const elsewhere = await serve();
  const { chat, requests } = await proxied();
  const { host, port } = new URL(chat);
  const foreign = [
    { host: "other.test" },
    { host: `other.test:${port}` },
    { host: "127.0.0.1:1" },
    { origin: "http://other.test" },
    { origin: "null" },
    { origin: "http://localhost:1" },
  ];
  for (const headers of foreign) expect((await rawPost(chat, { headers })).status, JSON.stringify(headers)).toBe(403);
  const other = new URL(elsewhere.url).host;
  const paths = [
    "/",
    "/v10/a",
    "/v1/../a",
    "/v1/%2e%2E/a",
    "/v1/..%2fa",
    "/v1\\..\\a",
    `//${other}/v1/a`,
    `${elsewhere.url}/v1/a`,
  ];
  for (const path of paths) expect((await rawPost(chat, { path })).status, path).toBe(404);
  expect([requests, elsewhere.requests]).toEqual([[], []]);
  for (const headers of [{ host: `localhost:${port}` }, { origin: `http://${host}` }])
    expect((await rawPost(chat, { headers })).status).toBe(200);
});

test("it refuses a body over its limit, whether or not the length is declared", async () => {
  const { chat, requests } = await proxied();
  const declared = await rawPost(chat, { headers: { "content-length": MAX_BODY_BYTES + 1 } }, (outgoing) =>
    outgoing.flushHeaders(),
  );
  const counted = await rawPost(chat, { headers: { connection: "keep-alive" } }, (outgoing) =>
    outgoing.write(Buffer.alloc(MAX_BODY_BYTES + 1)),
  );
  expect([declared, counted, requests]).toEqual([
    ...Array(2).fill({ status: 413, body: expect.stringContaining("64 MiB") }),
    [],
  ]);
});
