import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { Recordings, seededFetch } from "../src/index.js";
import { codeOf, messages, post, scratch, sendJson, serve } from "./fake-server.js";
import { answerAnyVendor } from "./vendor-replies.js";

const filesIn = (folder) => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
const user = (content) => [{ role: "user", content }];

async function bench(options = {}, handle = answerAnyVendor) {
  const [folder, server, warnings] = [scratch(), await serve(handle), []];
  const byMode = {};
  function fetchIn(mode, seed = 7, provider = "openai-chat") {
    byMode[mode] ??= new Recordings(folder, { mode, ...options });
    return seededFetch({ provider, seed, recordings: byMode[mode], onWarning: (warning) => warnings.push(warning) });
  }
  const openai = (...setup) =>
    new OpenAI({ apiKey: "k", baseURL: `${server.url}/v1`, fetch: fetchIn(...setup), maxRetries: 0 });
  const chat = (mode, request, seed?) =>
    openai(mode, seed).chat.completions.create({ model: "m", messages, ...request });
  return { ...server, folder, warnings, fetchIn, openai, chat };
}

test("schemas that differ in the order of their properties have a recording each", async () => {
  const { chat, folder } = await bench();
  const withOrder = (...names) => ({
    response_format: {
      type: "json_schema",
      json_schema: { name: "s", schema: { properties: Object.fromEntries(names.map((name) => [name, {}])) } },
    },
  });
  const [first, second] = [withOrder("reasoning", "answer"), withOrder("answer", "reasoning")];
  const live = [await chat("record", first)];
  await expect(chat("replay", second)).rejects.toThrow(
    /the order of body\.response_format.*properties was "\[reasoning,answer\]" and is now "\[answer,reasoning\]"/,
  );
  live.push(await chat("record", second));
  expect(live[0]).not.toEqual(live[1]);
  expect([await chat("replay", first), await chat("replay", second), filesIn(folder).length]).toEqual([...live, 2]);
});

describe("requests that the table lacks", () => {
  const embed = (client, input = "a") => client.embeddings.create({ model: "e", input, encoding_format: "float" });

  test('with calls: "all", a retrieval agent replays with the server stopped', async () => {
    const { openai, chat, stop, requests, warnings } = await bench({ calls: "all" });
    async function run(mode, seed) {
      const { data } = await embed(openai(mode, seed));
      return chat(mode, { messages: user(String(data[0].embedding)) }, seed);
    }
    const live = [await run("record", 1), await run("record", 2)];
    await stop();
    expect([await run("replay", 1), await run("replay", 2)]).toEqual(live);
    expect([requests.length, warnings]).toEqual([3, []]);
    await expect(embed(openai("replay"), "b")).rejects.toThrow('body.input was "a" and is now "b"');
  });

  test("by default they pass a replay by, with one warning each", async () => {
    const { openai, fetchIn, url, requests, warnings } = await bench();
    for (const _again of [1, 2]) {
      await embed(openai("replay"));
      await post(fetchIn("replay"), `${url}/v1/messages/count_tokens`, { model: "m", messages });
      await fetchIn("replay")(`${url}/v1/models`);
    }
    expect(requests).toHaveLength(6);
    expect(warnings.map(({ code, message }) => `${code} ${message.split(" reaches")[0]}`)).toEqual([
      "passed-through POST /v1/embeddings",
      "passed-through POST /v1/messages/count_tokens",
      "passed-through GET /v1/models",
    ]);
  });

  test.for([
    ["/v3/talk", { messages }],
    ["/model/meta.llama3/invoke", { prompt: "Hi" }],
    ["/score", { messages, temperature: 1 }],
    ["/v1/models/m:predict", { instances: [{ prompt: "Hi" }] }],
    ["/v1/predictions", { input: { prompt: "Hi" } }],
    ["/api/v1/chat", { model: "m", input: "Hi" }],
    ["/models/gpt2", { inputs: "Hi", parameters: { max_new_tokens: 9 } }],
  ])("%s looks like a generation call: a replay refuses it, and a run warns", async ([path, body]) => {
    const { fetchIn, url, requests, warnings } = await bench();
    const asRequest = () => new Request(url + path, { method: "POST", body: JSON.stringify(body) });
    await expect(fetchIn("replay")(asRequest())).rejects.toMatchObject({ code: "recording-missing" });
    expect(requests).toEqual([]);
    await fetchIn("record")(asRequest());
    expect([requests[0].body, warnings]).toMatchObject([body, [{ code: "passed-through" }]]);
  });

  test('with calls: "all", repetitions of such a call stay apart, and a failure is not stored', async () => {
    const replies = [{ text: "a" }, { text: "b" }, { error: "no" }, {}, [[0.5]], [{ score: 1 }]];
    const { fetchIn, url, folder } = await bench({ calls: "all" }, ({ index }, response) =>
      sendJson(response, replies[index]),
    );
    for (const seed of [1, 2]) await post(fetchIn("record", seed), `${url}/talk?key=secret`, { messages });
    for (const top of [1, 2, 3, 4]) await post(fetchIn("record"), `${url}/rerank?top=${top}`, {});
    const stored = filesIn(folder).map((text) => JSON.parse(text));
    expect(stored.map(({ seed, request }) => `${seed} ${request.query.top}`).sort()).toEqual([
      "1 undefined",
      "2 undefined",
      "null 3",
      "null 4",
    ]);
    expect(filesIn(folder).join()).not.toContain("secret");
  });

  test('with calls: "all", unknown calls stay apart by seed, query and deployment', async () => {
    const { fetchIn, url, folder } = await bench({ calls: "all" }, ({ index }, response) =>
      sendJson(response, { index }),
    );
    for (const seed of [1, 2]) await post(fetchIn("record", seed), `${url}/ask`, { question: "Hi" });
    for (const query of ["keyword=a", "keyword=b", "author=a", "pageToken=2", "api_key=secret", "accessToken=secret"])
      await post(fetchIn("record"), `${url}/search?${query}`, {});
    for (const name of ["a", "b"])
      await fetchIn("record")(`${url}/score`, {
        method: "POST",
        body: "{}",
        headers: { "azureml-model-deployment": name },
      });
    expect(filesIn(folder)).toHaveLength(2 + 5 + 2);
    expect(filesIn(folder).join()).not.toContain("secret");
  });

  test.for([
    ["/v1/embeddings", { object: "list", data: null }],
    ["/v1/embeddings", { code: 500, message: "overloaded" }],
    ["/talk", { choices: [{ finish_reason: "error", error: { code: 502 } }] }],
  ])('with calls: "all", a failure at %s is not stored: %j', async ([path, reply]) => {
    const { fetchIn, url, warnings } = await bench({ calls: "all" }, (_, response) => sendJson(response, reply));
    await post(fetchIn("record"), url + path, {});
    expect(warnings).toMatchObject([{ code: "not-recorded" }]);
    await expect(post(fetchIn("replay"), url + path, {})).rejects.toMatchObject({ code: "recording-missing" });
  });
});

describe("what is not recorded", () => {
  test("ignored fields and patterns count neither in the key nor in the file, and are still sent", async () => {
    const { chat, folder, requests } = await bench({ ignore: ["user", /\d{4}-\d\d-\d\d/] });
    const live = await chat("record", { user: "user-1", messages: user("Today is 2026-01-01, not 2025-12-31.") });
    expect(await chat("replay", { messages: user("Today is 2027-02-02, not 2027-02-01.") })).toEqual(live);
    expect(requests[0].raw).toMatch(/2026-01-01.*user-1/);
    expect(filesIn(folder)[0]).not.toMatch(/202\d-\d\d-\d\d|user-1/);
  });

  test("an MCP token of Anthropic is not stored, and a replay needs none", async () => {
    const { fetchIn, url, folder, requests } = await bench();
    const create = (mode, authorization_token) =>
      new Anthropic({ apiKey: "k", baseURL: url, fetch: fetchIn(mode, 7, "anthropic") }).beta.messages.create({
        model: "m",
        max_tokens: 9,
        messages,
        mcp_servers: [{ type: "url", name: "a", url: "https://mcp.example", authorization_token }],
      });
    const live = await create("record", "secret-1");
    expect([await create("replay", "secret-2"), await create("replay", undefined)]).toEqual([live, live]);
    expect([requests[0].raw.includes("secret"), filesIn(folder)[0].includes("secret")]).toEqual([true, false]);
  });

  test("nor is one of OpenAI, even where the reply repeats it", async () => {
    const echo = ({ body }, response) => sendJson(response, { status: "completed", output: [], tools: body.tools });
    const { openai, folder } = await bench({}, echo);
    const tools = [{ type: "mcp", server_label: "a", authorization: "secret-1", headers: { "X-Key": "secret-2" } }];
    await openai("record", 7, "openai-responses").responses.create({ model: "m", input: "Hi", tools });
    const replayed = await openai("replay", 7, "openai-responses").responses.create({
      model: "m",
      input: "Hi",
      tools: [{ type: "mcp", server_label: "a" }],
    });
    expect([replayed.status, filesIn(folder)[0].includes("secret")]).toEqual(["completed", false]);
  });

  test.for([
    { ignore: "user" },
    { ignore: [""] },
    { ignore: ["messages[0].name"] },
    { ignore: [1] },
    { calls: "every" },
  ])("the options %o are refused", (options) =>
    expect(codeOf(() => new Recordings("a", options))).toBe("invalid-options"),
  );
});

describe("a miss names the field that differs from the nearest recording", () => {
  const filler = "Some long context. ".repeat(50);
  const conversation = (system, question) => ({
    messages: [{ role: "system", content: `${filler}${system}` }, ...user(question)],
    temperature: 1,
  });

  test.for([
    [
      conversation("Be kind.", "Two?"),
      2,
      /body\.messages\.0\.content was \.\.\..*Be brief\." and is now \.\.\..*Be kind\."\. No call/,
    ],
    [
      { ...conversation("Be brief.", "Two?"), temperature: undefined },
      2,
      /body\.temperature was 1 and is now absent\. No call/,
    ],
    [conversation("Be brief.", "Two?"), 9, /: seed was 2 and is now 9; body\.seed was 2 and is now 9\. No call/],
  ])("case %#", async ([request, seed, message]) => {
    const { chat } = await bench();
    for (const [index, question] of ["Zero?", "One?", "Two?", "Three?"].entries())
      await chat("record", conversation("Be brief.", question), index);
    await expect(chat("replay", request, seed)).rejects.toThrow(message);
  });

  test("two small changes are nearer than another question", async () => {
    const { chat } = await bench();
    const asked = { messages: user("What is the capital of France?"), temperature: 0.5, top_p: 0.5 };
    await chat("record", { ...asked, temperature: 1, top_p: 1 });
    await chat("record", { ...asked, messages: user("Grade it") });
    await expect(chat("replay", asked)).rejects.toThrow("body.temperature was 1 and is now 0.5; body.top_p was 1");
  });
});

test("the mode off neither reads nor writes, and still lets an endpoint without seeds through", async () => {
  const { chat, fetchIn, url, folder } = await bench();
  const stored = await chat("record");
  expect(await chat("off")).not.toEqual(stored);
  await post(fetchIn("off", 7, "anthropic"), `${url}/v1/messages`, {});
  expect(filesIn(folder)).toHaveLength(1);
});

test.for([
  ["an error status", (response) => sendJson(response, {}, 500)],
  ["a failed reply", (response) => sendJson(response, { choices: null })],
  ["a dropped connection", (response) => response.destroy()],
])("a refresh that meets %s warns that the old reply stays", async ([, fail]) => {
  const { chat, warnings } = await bench({}, (request, response) =>
    request.index ? fail(response) : answerAnyVendor(request, response),
  );
  const old = await chat("record");
  await chat("refresh").catch(() => {});
  expect([warnings.at(-1).code, await chat("replay")]).toEqual(["not-refreshed", old]);
});
