import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadCases } from "@seedpath/spec";
import schema from "@seedpath/spec/schemas/recording.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { describe, expect, test, vi } from "vitest";
import { Recordings, seededFetch } from "../src/index.js";
import { messages, post, replyTo, scratch, serve, sse } from "./fake-server.js";
import { AWS_EVENTS, converse } from "./vendor-replies.js";

const CHAT = "/v1/chat/completions";
const isRecording = new Ajv({ allowUnionTypes: true }).compile(schema);
const bytesOf = async (reply) => Buffer.from(await (await reply).arrayBuffer());

test.for(loadCases("recordings").filter(({ op }) => op === "succeeded"))(
  "$id is stored if it succeeded, and warned of if not",
  async ({ input: { provider, path, request, reply }, expected }) => {
    const bytes = reply.base64 ? Buffer.from(reply.base64, "base64") : Buffer.from(reply.text);
    const [folder, onWarning] = [scratch(), vi.fn()];
    function ask(mode) {
      const recordings = new Recordings(folder, { mode });
      const fetch = async () => new Response(bytes);
      return bytesOf(post(seededFetch({ provider, seed: undefined, recordings, onWarning, fetch }), path, request));
    }
    expect(await ask("record")).toEqual(bytes);
    const files = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
    expect(files.map((file) => isRecording(file))).toEqual(expected.value ? [true] : []);
    if (expected.value) expect(await ask("replay")).toEqual(bytes);
    expect(onWarning.mock.calls).toMatchObject(expected.value ? [] : [[{ code: "not-recorded" }]]);
  },
);

describe("a stream whose socket stays open", () => {
  async function open(provider, path, type, request = { stream: true }) {
    const [folder, onCall, onWarning] = [scratch(), vi.fn(), vi.fn()];
    let upstream: import("node:http").ServerResponse;
    const { url } = await serve((_request, response) => {
      upstream = response.writeHead(200, { "content-type": type });
      upstream.flushHeaders();
    });
    const fetchIn = (mode) =>
      seededFetch({ provider, seed: 7, recordings: new Recordings(folder, { mode }), onCall, onWarning });
    const reader = (await post(fetchIn("record"), url + path, request)).body.getReader();
    /** Sends a chunk, and waits until the caller has it. */
    async function pass(chunk) {
      upstream.write(chunk);
      expect(Buffer.from((await reader.read()).value)).toEqual(Buffer.from(chunk));
    }
    return {
      pass,
      reader,
      onCall,
      onWarning,
      stored: () => readdirSync(folder).filter((name) => name.endsWith(".json")),
      replay: () => bytesOf(post(fetchIn("replay"), path, request)),
    };
  }

  test("gives its last event at once, and is stored by then", async () => {
    const { chunks } = replyTo({ path: CHAT }, "x");
    const { pass, reader, onCall, replay } = await open("openai-chat", CHAT, "text/event-stream");
    for (const chunk of chunks) await pass(chunk);
    expect(onCall.mock.calls).toMatchObject([[{ ok: true }]]);
    await reader.cancel();
    expect(String(await replay())).toBe(chunks.join(""));
  });

  test("of Bedrock arrives live, and keeps the counts that follow its end", async () => {
    const { chunks } = converse("x");
    const { pass, onCall, replay } = await open("bedrock-converse", "/model/m/converse-stream", AWS_EVENTS, {});
    for (const chunk of chunks) await pass(chunk);
    expect(onCall.mock.calls).toMatchObject([[{ ok: true, model: "m" }]]);
    expect(await replay()).toEqual(Buffer.concat(chunks));
  });

  test("of Gemini is stored only when every candidate has finished", async () => {
    const request = { generationConfig: { candidateCount: 2 } };
    const { pass, stored } = await open("gemini", "/models/m:streamGenerateContent", "text/event-stream", request);
    await pass(sse({ candidates: [{ finishReason: "STOP" }] }));
    expect(stored()).toHaveLength(0);
    await pass(sse({ candidates: [{ index: 1, finishReason: "STOP" }] }));
    expect(stored()).toHaveLength(1);
  });

  test("is removed again when an error follows its end", async () => {
    const { pass, stored, onWarning } = await open(
      "gemini",
      "/models/m:streamGenerateContent",
      "text/event-stream",
      {},
    );
    await pass(sse({ candidates: [{ finishReason: "STOP" }] }));
    await pass(sse({ error: { code: 500 } }));
    expect([stored(), onWarning.mock.calls]).toMatchObject([[], [[{ code: "not-recorded" }]]]);
  });
});

describe("a folder that release 0.1 wrote", () => {
  const schemaOf = (...names) => ({
    messages,
    schema: { properties: Object.fromEntries(names.map((name) => [name, {}])) },
  });
  async function ask(mode, body, options = {}) {
    const [folder, onCall, onWarning, { url }] = [scratch(), vi.fn(), vi.fn(), await serve()];
    cpSync(join(import.meta.dirname, "samples/recordings-0.1"), folder, { recursive: true });
    const recordings = new Recordings(folder, { mode, ...options });
    const reply = await (
      await post(seededFetch({ provider: "openai-chat", seed: 7, recordings, onCall, onWarning }), url + CHAT, body)
    ).json();
    const [[{ ok, replayed }]] = onCall.mock.calls;
    return { id: reply.id, ok, replayed, warnings: onWarning.mock.calls.map(([{ code }]) => code) };
  }

  test.for(["replay", "record"])("gives its replies in the mode %s", async (mode) => {
    const whole = { ok: true, replayed: true, warnings: [] };
    expect(await ask(mode, schemaOf("reasoning", "answer"))).toEqual({ id: "schema", ...whole });
    const withToken = { messages, user: "u", tools: [{ type: "mcp", authorization: "sample-token" }] };
    expect(await ask(mode, withToken, { ignore: ["user"] })).toEqual({ id: "token", ...whole });
    expect(await ask(mode, { messages })).toEqual({
      id: "failure",
      ok: false,
      replayed: true,
      warnings: ["replayed-failure"],
    });
  });

  test("replays another order of properties as its run got it, but records that anew", async () => {
    const other = schemaOf("answer", "reasoning");
    expect(await ask("replay", other)).toMatchObject({ id: "schema", warnings: ["replayed-other-order"] });
    expect(await ask("record", other)).toMatchObject({ replayed: false, warnings: [] });
  });

  test("does not show its credentials in a miss", async () => {
    const edited = { messages, user: "v", tools: [{ type: "mcp", authorization: "other-token" }] };
    const { message } = await ask("replay", edited).catch((error) => error);
    expect(message).toContain('body.user was "u" and is now "v". No call');
  });
});
