import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Ollama } from "ollama";
import OpenAI from "openai";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { makeTinyModel, startLlamaServer, startOllama } from "../../../tools/llm/servers.js";
import { listProviders, probe, Recordings, seededFetch } from "../src/index.js";
import { messages, post, scratch } from "./fake-server.js";
import { runFixture } from "./run-fixture.js";

const folder = mkdtempSync(join(tmpdir(), "seedpath-llm-"));
const model = makeTinyModel(folder);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

function running(start) {
  const server = { url: "" };
  beforeAll(async () => {
    const { url, stop } = await start();
    server.url = url;
    return stop;
  });
  return server;
}

async function collect(stream) {
  const events = [];
  for await (const event of await stream) events.push(event);
  return events;
}

describe("llama.cpp with one slot", () => {
  const server = running(() => startLlamaServer(model));
  const evolve = (iterations) => runFixture("evolve.js", [server.url, ...iterations]).output;

  test("ten iterations give ten replies where a fixed seed gives one, and a fresh process repeats them", async () => {
    const iterations = [...Array(10).keys()];
    const replies = await evolve(iterations);
    expect(new Set(replies).size).toBe(10);
    expect(new Set(await evolve(iterations.map(() => "fixed"))).size).toBe(1);
    expect(await evolve(iterations.toReversed())).toEqual(replies.toReversed());
  });

  test("the probe says honoured, and ignored for a seed in Mistral's field", async () => {
    const own = await probe({ provider: "llamacpp", baseUrl: `${server.url}/v1`, model: "tiny" });
    expect(own).toMatchObject({ verdict: "honoured", fingerprints: [expect.any(String)] });
    expect(await probe({ provider: "mistral", baseUrl: server.url, model: "tiny" })).toMatchObject({
      verdict: "ignored",
    });
  });

  const { paths } = listProviders().find(({ id }) => id === "llamacpp");
  const served = [...paths.map((ending) => (ending === "/completion" ? ending : `/v1${ending}`)), "/completions"];
  test.each(served)("%s takes the seed, and its replies are recorded", async (path) => {
    const url = server.url + path;
    const body = { messages, prompt: "Hi", input: "Hi", max_tokens: 24, max_output_tokens: 24, temperature: 1 };
    async function text(seed) {
      const reply = await (await post(seededFetch({ provider: "llamacpp", seed }), url, body)).json();
      const [choice] = reply.choices ?? [];
      return choice?.message?.content ?? choice?.text ?? reply.content ?? reply.output[0].content[0].text;
    }
    const [first, again, other] = [await text(0), await text(0), await text(4294967294)];
    expect([again === first, other === first]).toEqual([true, false]);
    for (const stream of [false, true]) {
      const recordings = scratch();
      const call = async (mode) => {
        const fetch = seededFetch({ provider: "llamacpp", seed: 7, recordings: new Recordings(recordings, { mode }) });
        return (await post(fetch, url, { ...body, stream })).text();
      };
      expect(await call("record")).toBe(await call("replay"));
    }
  });
});

test("a stream of llama.cpp replays through the openai package with the server stopped", async () => {
  const { url, stop } = await startLlamaServer(model);
  const fetch = seededFetch({ provider: "llamacpp", seed: 7, recordings: new Recordings(scratch()) });
  const client = new OpenAI({ apiKey: "none", baseURL: `${url}/v1`, fetch });
  const events = () =>
    collect(client.chat.completions.create({ model: "tiny", messages, max_tokens: 16, stream: true }));
  const live = await events().finally(stop);
  expect(live.length).toBeGreaterThan(10);
  expect(await events()).toEqual(live);
});

describe("Ollama", () => {
  const server = running(() => startOllama(model, folder));

  test.each([
    ["ollama", "", "honoured"],
    ["ollama-openai", "/v1", "honoured"],
    ["mistral", "", "ignored"],
  ])("the probe as %s at %j says %s", async (provider, path, verdict) => {
    expect(await probe({ provider, baseUrl: server.url + path, model: "local" })).toMatchObject({ verdict });
  });

  test("an unknown model is no verdict", async () => {
    const failure = { code: "probe-failed", message: expect.stringContaining("not found") };
    await expect(probe({ provider: "ollama", baseUrl: server.url, model: "other" })).rejects.toMatchObject(failure);
  });

  test("its JSON Lines replay through the ollama package", async () => {
    const recordings = scratch();
    const events = (mode) => {
      const fetch = seededFetch({ provider: "ollama", seed: 7, recordings: new Recordings(recordings, { mode }) });
      const client = new Ollama({ host: server.url, fetch });
      return collect(client.chat({ model: "local", messages, stream: true, options: { num_predict: 16 } }));
    };
    const live = await events("record");
    expect(live.at(-1).done).toBe(true);
    expect(await events("replay")).toEqual(live);
  });
});
