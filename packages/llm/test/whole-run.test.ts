// What the option `seeds` does beyond the vectors of `calls`: warnings, timing, stores and other generators.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildManifest, DefaultSeedGenerator, SeedGenerator } from "@seedpath/core";
import schema from "@seedpath/spec/schemas/call-log.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CallLog, listProviders, Recordings, requestSeed, seededFetch } from "../src/index.js";
import { Samples } from "../src/requests/samples.js";
import { linesOf } from "./agent-runs.js";
import { answer, codeOf, messages, post, replyTo, scratch, sendJson, serve, sse } from "./fake-server.js";

const root = new DefaultSeedGenerator({ globalSeed: 42 });
const CHAT = "/v1/chat/completions";
const isCall = new Ajv({ allowUnionTypes: true }).compile(schema);
const instant = async () => Response.json(replyTo({ path: CHAT }).whole);

function setUp(options = {}) {
  const warnings = [];
  const log = new CallLog(join(scratch(), "logs/calls.jsonl"));
  const seeds = root.forTask("t").forRepetition(0);
  const onWarning = ({ code }) => warnings.push(code);
  const send = seededFetch({ provider: "openai-chat", seeds, name: "agent", log, onWarning, ...options });
  function lines() {
    const all = linesOf(log.file);
    expect(all.filter((line) => !isCall(line))).toEqual([]);
    return all;
  }
  return { send, seeds, warnings, lines, log };
}

describe("options", () => {
  const run = { provider: "openai-chat", seeds: root, name: "agent" };
  test.each([
    [{ ...run, seed: 7 }, "invalid-options"],
    [{ ...run, seeds: 42 }, "invalid-options"],
    [{ ...run, seeds: undefined }, "invalid-options"],
    [{ ...run, name: undefined }, "invalid-options"],
    [{ ...run, name: 7 }, "invalid-path"],
    [{ ...run, taskFrom: "prompt" }, "invalid-options"],
    [{ ...run, onOwnSeed: true }, "invalid-options"],
    [{ ...run, perRepetition: 0 }, "invalid-options"],
    [{ ...run, log: "calls.jsonl" }, "invalid-options"],
    [{ provider: "openai-chat", seed: 7, name: "agent" }, "invalid-options"],
    [{ ...run, provider: "anthropic" }, "seed-unsupported"],
    [{ ...run, provider: "anthropic", seeds: new DefaultSeedGenerator() }, "no error"],
  ])("case %#", (options, code) => expect(codeOf(() => seededFetch(options))).toBe(code));
});

test("every row that takes a seed gets the one of requestSeed, at each of its paths", async () => {
  const seeds = new DefaultSeedGenerator({ globalSeed: 42, scheme: "wide" }).forTask("t").forRepetition(0);
  for (const row of listProviders().filter(({ wire_field }) => wire_field !== null)) {
    for (const path of row.paths) {
      let sent: unknown;
      const fetch = async (_url, { body }) => {
        sent = row.wire_field.split(".").reduce((value, key) => value[key], JSON.parse(body));
        return new Response("{}");
      };
      await post(seededFetch({ provider: row.id, seeds, name: "a", fetch }), `/x${path}`, {});
      expect(sent, `${row.id} ${path}`).toBe(requestSeed(seeds, "a", { provider: row.id }));
    }
  }
});

describe("samples", () => {
  test("an index is always the lowest that nobody holds", () => {
    fc.assert(
      fc.property(fc.array(fc.option(fc.nat(), { freq: 2 }), { size: "medium" }), (steps) => {
        const [samples, held] = [new Samples(), []];
        for (const step of steps) {
          if (step === null) {
            const lowest = [...held.keys(), held.length].find((index) => !held.includes(index));
            expect(samples.take("k")).toBe(lowest);
            held.push(lowest);
          } else if (held.length > 0) samples.release("k", held.splice(step % held.length, 1)[0]);
          expect(samples.held("k")).toBe(held.length);
        }
      }),
      { seed: 1 },
    );
  });

  test.each(["aborts", "cancels", "reads an error event"])(
    "a client that %s keeps its seed for the retry",
    async (how) => {
      const { url, requests } = await serve((request, response) => {
        if (request.index > 0) return answer(request, response);
        response.writeHead(200, { "content-type": "text/event-stream" });
        response.write(how === "reads an error event" ? sse({ error: { message: "no" } }) : replyTo(request).chunks[0]);
      });
      const { send, lines } = setUp();
      const controller = new AbortController();
      const reader = (await post(send, url + CHAT, { stream: true }, { signal: controller.signal })).body.getReader();
      await reader.read();
      if (how === "cancels") await reader.cancel();
      if (how === "aborts") {
        controller.abort();
        await expect(reader.read()).rejects.toThrow();
      }
      await (await post(send, url + CHAT, { stream: true })).text();
      expect(requests.map(({ body }) => body.seed)).toEqual([1353160734, 1353160734]);
      expect(lines().map(({ ok }) => ok)).toEqual([false, true]);
    },
  );

  test.each([CHAT, "/v1/messages"])(
    "a client that leaves at the finish reason has its sample and its recording (%s)",
    async (path) => {
      const { url } = await serve(async (request, response) => {
        const chunks = replyTo(request).chunks.toSpliced(
          -1,
          0,
          ...(path === CHAT ? [] : [sse({ type: "message_delta", delta: { stop_reason: "end_turn" } })]),
        );
        for (const chunk of chunks) {
          response.write(chunk);
          await sleep(10);
        }
      });
      const { send, lines } = setUp({
        provider: path === CHAT ? "vllm" : "anthropic",
        recordings: new Recordings(scratch()),
      });
      for (const _ of [0, 1]) {
        for await (const chunk of (await post(send, url + path, { stream: true })).body) {
          if (/_reason":"/.test(Buffer.from(chunk).toString())) break;
        }
      }
      expect(lines()).toMatchObject([0, 1].map((sample) => ({ sample, ok: true, recording: expect.any(String) })));
    },
  );

  test("the finish reason still arrives when the last event never does", async () => {
    const { url } = await serve((request, response) => response.write(replyTo(request).chunks[1]));
    const reader = (await post(setUp().send, url + CHAT, { stream: true })).body.getReader();
    expect(Buffer.from((await reader.read()).value).toString()).toContain('"stop"');
    await reader.cancel();
  });

  test("a connection that breaks after the last event is no failure, so the client does not ask again", async () => {
    const { url } = await serve((request, response) =>
      response.write(replyTo(request).chunks.join(""), () => response.destroy()),
    );
    const { send, lines } = setUp();
    expect(await (await post(send, url + CHAT, { stream: true })).text()).toContain("[DONE]");
    expect(lines()).toMatchObject([{ ok: true }]);
  });

  test("identical agents that swap their seeds still replay", async () => {
    const { url } = await serve();
    const folder = scratch();
    const step = (id) => ({
      messages: [
        { role: "assistant", tool_calls: [{ id, function: {} }] },
        { role: "tool", tool_call_id: id, content: "" },
      ],
    });
    async function replies(mode, ids) {
      const { send } = setUp({ recordings: new Recordings(folder, { mode }) });
      const texts = [];
      for (const id of ids) texts.push(await (await post(send, url + CHAT, step(id))).text());
      return texts;
    }
    const recorded = await replies("record", ["a", "b"]);
    expect(new Set(recorded).size).toBe(2);
    expect(await replies("replay", ["b", "a"])).toEqual(recorded);
  });
});

describe("warnings", () => {
  test.each([
    [{ choices: [{ message: { content: "a" }, finish_reason: null }] }, ["unfinished-reply"]],
    [{ error: { message: "no" } }, []],
  ])("a failure that a client may take for an answer is warned of once (case %#)", async (reply, expected) => {
    const { send, warnings } = setUp({ fetch: async () => Response.json(reply) });
    for (const _ of [0, 1]) await post(send, CHAT, {});
    expect(warnings).toEqual(expected);
  });

  test("different requests with one name and turn are warned of once, and a changed retry is not", async () => {
    let status = 400;
    const { send, warnings } = setUp({ fetch: async () => Response.json(replyTo({ path: CHAT }).whole, { status }) });
    await post(send, CHAT, { model: "too long" });
    status = 200;
    for (const body of [{ model: "a" }, { model: "a" }, { messages: [{ role: "assistant" }] }])
      await post(send, CHAT, body);
    await post(send, CHAT, { model: "b" }, { headers: { "Seedpath-Name": "other" } });
    expect(warnings).toEqual([]);
    for (const model of ["b", "c"]) await post(send, CHAT, { model });
    expect(warnings).toEqual(["seed-shared"]);
  });

  test.each([
    ["keep", ["own-seed-kept"]],
    ["replace", []],
  ])("onOwnSeed %s", async (onOwnSeed, expected) => {
    const { send, warnings } = setUp({ fetch: instant, onOwnSeed });
    for (const _ of [0, 1, 2]) await post(send, CHAT, { seed: 1234 });
    expect(warnings).toEqual(expected);
  });

  test.each([
    ["one request three times", {}, [{}, {}, {}], ["request-repeated"]],
    ["a repeat after other requests", {}, [{ n: 1 }, { n: 2 }, { n: 3 }, { n: 2 }], ["request-repeated"]],
    ["different requests", {}, [{ n: 1 }, { n: 2 }], []],
    ["a retry", {}, [{ status: 429 }, { status: 429 }], []],
    ["temperature 0", {}, [{ temperature: 0 }, { temperature: 0 }], ["temperature-zero", "temperature-zero"]],
    ["no seed", { seed: undefined }, [{}, {}], []],
    ["an endpoint without seeds", { provider: "deepseek", onUnsupported: "omit" }, [{}, {}], []],
    [
      "recordings that ignore the difference",
      { provider: "deepseek", ignore: ["n"] },
      [{ n: 1 }, { n: 2 }],
      ["request-repeated"],
    ],
  ])("the option seed, with %s", async (_name, { ignore, ...options }, bodies, expected) => {
    const warnings = [];
    const send = seededFetch({
      provider: "openai-chat",
      seed: 7,
      ...options,
      recordings: ignore && new Recordings(scratch(), { ignore }),
      onWarning: ({ code }) => warnings.push(code),
      fetch: async (_url, { body }) =>
        Response.json(replyTo({ path: CHAT }).whole, { status: JSON.parse(body).status }),
    });
    for (const body of bodies) await post(send, CHAT, body);
    expect(warnings).toEqual(expected);
  });
});

describe("headers", () => {
  const given = { "Seedpath-Task": "u", "x-kept": "1" };
  test.each([
    ["an object", (url) => [url, { method: "POST", body: "{}", headers: given }]],
    ["a list", (url) => [url, { method: "POST", body: "{}", headers: Object.entries(given) }]],
    ["Headers", (url) => [url, { method: "POST", body: "{}", headers: new Headers(given) }]],
    ["a Request", (url) => [new Request(url, { method: "POST", body: "{}", headers: given })]],
  ])("in %s are read, and reach no server at any path", async (_name, argumentsFor) => {
    const { url, requests } = await serve();
    const { send, lines } = setUp();
    for (const path of [CHAT, "/v1/embeddings"]) await (await send(...argumentsFor(url + path))).text();
    expect(requests.map(({ headers }) => [headers["seedpath-task"], headers["x-kept"]])).toEqual(
      Array(2).fill([undefined, "1"]),
    );
    expect([requests[1].raw, lines().map(({ task_id }) => task_id)]).toEqual(["{}", ["u"]]);
  });

  test("that a signature covers are refused", async () => {
    const authorization = "AWS4-HMAC-SHA256 Credential=a, SignedHeaders=host;seedpath-task, Signature=b";
    const { send } = setUp({ provider: "bedrock-converse", onUnsupported: "omit", fetch: instant });
    await expect(post(send, "/model/m/converse", {}, { headers: { ...given, authorization } })).rejects.toMatchObject({
      code: "signed-request",
    });
  });
});

describe("generators", () => {
  test("the seeds of a generator's own task are in its manifest", async () => {
    const { send, seeds, lines } = setUp({ fetch: instant });
    await post(send, CHAT, {});
    await post(send, CHAT, {}, { headers: { "Seedpath-Task": "t", "Seedpath-Repetition": "1" } });
    const rows = buildManifest([seeds])
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row).seeds.agent);
    expect(rows).toEqual(lines().map(({ seed }) => seed));
  });

  class FromScratch extends SeedGenerator {
    globalSeed = 1;
    seedLog = {};
    #inner;
    constructor(inner = root) {
      super();
      this.#inner = inner;
    }
    deriveSeed = (name, options) => this.#inner.deriveSeed(name, options);
    forTask = (id) => new FromScratch(this.#inner.forTask(id));
    forRepetition = (index) => new FromScratch(this.#inner.forRepetition(index));
  }
  const scoped = new FromScratch().forTask("t").forRepetition(1);

  test.each([
    ["seeds its own task", { seeds: scoped, log: undefined }, requestSeed(scoped, "agent")],
    ["takes a task from content", { seeds: new FromScratch(), taskFrom: "content" }, expect.any(Number)],
    ["cannot be logged without telling its task", { seeds: scoped }, "missing-task"],
    ["never loses a repetition that it does not tell", { seeds: scoped, taskFrom: "content" }, "missing-repetition"],
  ])("one that is written from scratch %s", async (_name, options, expected) => {
    let seed: unknown;
    const { send } = setUp({
      ...options,
      fetch: instant,
      onCall: (call) => {
        seed = call.seed;
      },
    });
    expect(
      await post(send, CHAT, {}).then(
        () => seed,
        ({ code }) => code,
      ),
    ).toEqual(expected);
  });
});

describe("the log", () => {
  test("holds no prompt, reply or credential, and names the recording", async () => {
    const { url } = await serve((request, response) => answer(request, response, "SECRET reply"));
    const folder = scratch();
    const body = { messages: [{ role: "user", content: "SECRET prompt" }], tools: [{ authorization: "SECRET" }] };
    const logged = [];
    for (const _ of ["record", "replay"]) {
      const { send, lines, log } = setUp({ recordings: new Recordings(folder), taskFrom: "content" });
      await post(send, `${url + CHAT}?key=SECRET`, body, { headers: { authorization: "Bearer SECRET" } });
      expect(readFileSync(log.file, "utf8")).not.toContain("SECRET");
      logged.push(...lines());
    }
    expect(readdirSync(folder)).toEqual([`${logged[0].recording}.json`]);
    expect(logged[1]).toEqual({ ...logged[0], replayed: true });
  });

  test("a miss, a refused seed and a wrong endpoint are unsent, and free their sample", async () => {
    const { send, lines } = setUp({ recordings: new Recordings(scratch(), { mode: "replay" }) });
    for (const body of [{}, {}, { seed: "7" }]) await expect(post(send, CHAT, body)).rejects.toThrow();
    await expect(post(send, "/v1/responses", {})).rejects.toMatchObject({ code: "wrong-endpoint" });
    expect(lines()).toMatchObject(Array(4).fill({ status: "unsent", sent_seed: null, sample: 0, ok: false }));
  });

  test("a generation call that could not be seeded is in it, and an embedding is not", async () => {
    const { url } = await serve((_request, response) => sendJson(response, { data: [{ embedding: [1] }] }));
    const { send, lines, warnings } = setUp();
    await post(send, `${url}/v1/embeddings`, { model: "m", input: "x" });
    await post(send, `${url}/v9/talk`, { messages });
    expect([warnings, lines()]).toMatchObject([["passed-through"], [{ status: "omitted", recording: null }]]);
  });

  test("a line that cannot be written fails its call", async () => {
    const { send, log } = setUp({ fetch: instant });
    rmSync(join(log.file, ".."), { recursive: true });
    await expect(post(send, CHAT, {})).rejects.toMatchObject({ code: "log-failed" });
  });

  test("another file is refused and left alone, and a line that was cut off is closed", async () => {
    const other = join(scratch(), "results.jsonl");
    writeFileSync(other, '{"format":1,"scheme":"classic"}');
    expect([codeOf(() => new CallLog(other)), codeOf(() => new CallLog(scratch()))]).toEqual([
      "log-failed",
      "log-failed",
    ]);
    expect(readFileSync(other, "utf8")).toBe('{"format":1,"scheme":"classic"}');
    const { log } = setUp();
    appendFileSync(log.file, '{"format":1,"ki');
    expect(readFileSync(new CallLog(log.file).file, "utf8")).toBe('{"format":1,"ki [cut off]\n');
  });
});

test("what the option seed recorded replays under seeds, ids and all", async () => {
  const { url } = await serve();
  const folder = scratch();
  const body = { messages: [{ role: "assistant", tool_calls: [{ id: "call_1", function: {} }] }] };
  const seed = requestSeed(root.forTask("t").forRepetition(0), "agent", { turn: 1 });
  const recorded = await post(
    seededFetch({ provider: "openai-chat", seed, recordings: new Recordings(folder) }),
    url + CHAT,
    body,
  );
  const { send, lines } = setUp({ recordings: new Recordings(folder, { mode: "replay" }) });
  expect(await (await post(send, url + CHAT, body)).text()).toBe(await recorded.text());
  expect(readdirSync(folder)).toEqual([`${lines()[0].recording}.json`]);
});
