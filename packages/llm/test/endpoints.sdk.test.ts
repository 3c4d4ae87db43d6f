// Every vendor's generation paths, through its real SDK: seeded where they take a seed, recorded, and replayed offline.
import { readdirSync } from "node:fs";
import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createBedrockAnthropic } from "@ai-sdk/amazon-bedrock/anthropic";
import { AnthropicVertex } from "@anthropic-ai/vertex-sdk";
import { GoogleGenAI } from "@google/genai";
import { HTTPClient, Mistral } from "@mistralai/mistralai";
import { createGateway, generateText, streamText } from "ai";
import { AwsClient } from "aws4fetch";
import { CohereClient } from "cohere-ai";
import OpenAI from "openai";
import { describe, expect, test, vi } from "vitest";
import { Recordings, seededFetch } from "../src/index.js";
import { messages, scratch, serve } from "./fake-server.js";
import { answerAnyVendor, collect } from "./vendor-replies.js";

vi.stubGlobal("AI_SDK_LOG_WARNINGS", false);
vi.stubEnv("MISTRAL_SDK_TELEMETRY", "false");

const apiKey = "test-key";
const aws = { region: "us-east-1", accessKeyId: "id", secretAccessKey: "secret", apiKey: "" };
const either = (stream, streamed, whole) => (stream ? collect(streamed()) : whole());

const throughAiSdk = (modelOf) => async (baseURL, fetch, stream) => {
  const call = { model: modelOf({ baseURL, fetch }), prompt: "Hi", maxRetries: 0 };
  return stream ? streamText(call).text : (await generateText(call)).text;
};

const mistral = (serverURL, fetcher) => new Mistral({ apiKey, serverURL, httpClient: new HTTPClient({ fetcher }) });

function claudeOnVertex(baseURL, fetch) {
  // With a client of its own, the SDK does not look for Google's credentials.
  const authClient = { projectId: "p", getRequestHeaders: async () => new Headers({ authorization: "Bearer t" }) };
  return new AnthropicVertex({ baseURL, fetch, region: "r", projectId: "p", authClient }).messages;
}

const claude = "us.anthropic.claude-haiku-4-5-v1:0";
const CALLS = {
  converse: throughAiSdk((at) => createAmazonBedrock({ ...aws, ...at })(claude)),
  invoke: throughAiSdk((at) => createBedrockAnthropic({ ...aws, ...at })(claude)),
  gateway: throughAiSdk((at) => createGateway({ apiKey, ...at })("openai/gpt-4.1")),
  rawPredict(url, fetch, stream) {
    const create = () => claudeOnVertex(url, fetch).create({ model: "claude", max_tokens: 9, messages, stream });
    return either(stream, create, create);
  },
  cohereV1(baseUrl, fetch, stream) {
    const client = new CohereClient({ token: apiKey, baseUrl, fetch, maxRetries: 0 });
    return either(
      stream,
      () => client.chatStream({ message: "Hi" }),
      () => client.chat({ message: "Hi" }),
    );
  },
  fim(url, fetch, stream) {
    const [{ fim }, request] = [mistral(url, fetch), { model: "m", prompt: "def" }];
    return either(
      stream,
      () => fim.stream(request),
      () => fim.complete(request),
    );
  },
  conversation(url, fetch, stream, request = { model: "m", inputs: "Hi" }) {
    const { conversations } = mistral(url, fetch).beta;
    return either(
      stream,
      () => conversations.startStream(request),
      () => conversations.start(request),
    );
  },
  agentConversation: (url, fetch, stream) => CALLS.conversation(url, fetch, stream, { agentId: "a", inputs: "Hi" }),
  nextTurn(url, fetch, stream) {
    const { conversations } = mistral(url, fetch).beta;
    const turn = {
      conversationId: "c",
      conversationAppendRequest: { inputs: "Hi" },
      conversationAppendStreamRequest: { inputs: "Hi" },
    };
    return either(
      stream,
      () => conversations.appendStream(turn),
      () => conversations.append(turn),
    );
  },
  completions(url, fetch, stream) {
    const create = () =>
      new OpenAI({ apiKey, baseURL: `${url}/v1`, fetch }).completions.create({ model: "m", prompt: "Hi", stream });
    return either(stream, create, create);
  },
  async gemini(baseUrl, fetch, stream) {
    const { models } = new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl, fetch } });
    const request = { model: "m", contents: "Hi" };
    const replies = await either(
      stream,
      () => models.generateContentStream(request),
      () => models.generateContent(request),
    );
    return [replies].flat().map(({ text }) => text);
  },
};

describe.for([
  ["converse", "bedrock-converse", "bedrock-converse", undefined],
  ["invoke", "anthropic", "anthropic-bedrock", undefined],
  ["invoke", "bedrock-converse", "anthropic-bedrock", undefined],
  ["rawPredict", "anthropic", "anthropic-vertex", undefined],
  ["rawPredict", "vertex", "anthropic-vertex", undefined],
  ["gateway", "vercel-gateway", "vercel-gateway", { seed: 7 }],
  ["gateway", "openai-chat", "vercel-gateway", { seed: 7 }],
  ["gateway", "anthropic", "vercel-gateway", undefined],
  ["cohereV1", "cohere", "cohere-v1", { seed: 7 }],
  ["fim", "mistral", "mistral-fim", { random_seed: 7 }],
  ["conversation", "mistral", "mistral-conversations", { completion_args: { random_seed: 7 } }],
  ["agentConversation", "mistral", "mistral-conversations", undefined],
  ["nextTurn", "mistral", "mistral-conversation-turns", undefined],
  ["completions", "together", "together", { seed: 7 }],
  ["completions", "lmstudio", "lmstudio", { seed: 7 }],
  ["gemini", "gemini", "gemini", { generationConfig: { seed: 7 } }],
])("%s through a fetch for %s", ([name, provider, servedBy, seeded]) => {
  test.for([false, true])("is recorded for each seed, and replayed offline (stream: %s)", async (stream) => {
    const [folder, server, onCall, onWarning] = [scratch(), await serve(answerAnyVendor), vi.fn(), vi.fn()];
    async function run(mode) {
      const recordings = new Recordings(folder, { mode });
      const ask = (seed) =>
        CALLS[name](server.url, seededFetch({ provider, seed, recordings, onCall, onWarning }), stream);
      return [await ask(7), await ask(8)].map((reply) =>
        JSON.stringify(reply, (key, value) => (/^created_?at$/i.test(key) ? 0 : value)),
      );
    }
    const live = await run("record");
    await server.stop();
    expect(await run("replay")).toEqual(live);
    expect([live[0] === live[1], readdirSync(folder).length, onWarning.mock.calls]).toEqual([false, 2, []]);
    const status = seeded ? "sent" : "omitted";
    expect(onCall.mock.calls).toMatchObject(
      [false, false, true, true].map((replayed) => [{ provider: servedBy, status, ok: true, replayed }]),
    );
    if (seeded) expect(server.requests[0].body).toMatchObject(seeded);
    else expect(server.requests[0].raw).not.toContain("seed");
  });
});

test.for([
  ["rawPredict", "vertex"],
  ["agentConversation", "mistral"],
])("without recordings, %s through %s goes unseeded with a warning, and is not refused", async ([name, provider]) => {
  const [{ url }, onWarning] = [await serve(answerAnyVendor), vi.fn()];
  await CALLS[name](url, seededFetch({ provider, seed: 7, onWarning }), false);
  expect(onWarning.mock.calls).toMatchObject([[{ code: "seed-omitted" }]]);
});

test("counting Claude's tokens on Vertex is no generation call", async () => {
  const [{ url, requests }, onCall] = [await serve(answerAnyVendor), vi.fn()];
  const recordings = new Recordings(scratch(), { mode: "replay" });
  await claudeOnVertex(
    url,
    seededFetch({ provider: "anthropic", seed: 7, recordings, onCall, onWarning() {} }),
  ).countTokens({ model: "m", messages });
  expect([requests.length, onCall.mock.calls]).toEqual([1, []]);
});

test("the gateway's models, which only a header names, have recordings of their own", async () => {
  const [{ url }, recordings] = [await serve(answerAnyVendor), new Recordings(scratch())];
  const fetch = seededFetch({ provider: "vercel-gateway", seed: 7, recordings });
  for (const id of ["a/one", "b/two"])
    await throughAiSdk((at) => createGateway({ apiKey, ...at })(id))(url, fetch, false);
  expect(readdirSync(recordings.folder)).toHaveLength(2);
});

describe("a request that is signed with SigV4", () => {
  const client = new AwsClient({ ...aws, service: "bedrock" });
  const init = (body) => ({ method: "POST", body: JSON.stringify(body) });

  test.for([false, true])("is refused when a seed would change it (signed in the query: %s)", async (signQuery) => {
    const { url, requests } = await serve();
    const signed = await client.sign(`${url}/v1/chat/completions`, { ...init({ messages }), aws: { signQuery } });
    await expect(seededFetch({ provider: "openai-compatible", seed: 7 })(signed)).rejects.toMatchObject({
      code: "signed-request",
    });
    expect(requests).toEqual([]);
  });

  test("goes through when it has its seed, or is signed after seeding", async () => {
    const { url, requests } = await serve();
    const address = `${url}/v1/chat/completions`;
    await seededFetch({ provider: "openai-compatible", seed: 7 })(await client.sign(address, init({ seed: 5 })));
    await seededFetch({ provider: "openai-compatible", seed: 7, fetch: (...call) => client.fetch(...call) })(
      address,
      init({}),
    );
    const signed = { authorization: expect.stringMatching(/^AWS4-/) };
    expect(requests).toMatchObject([
      { raw: '{"seed":5}', headers: signed },
      { raw: '{"seed":7}', headers: signed },
    ]);
  });
});
