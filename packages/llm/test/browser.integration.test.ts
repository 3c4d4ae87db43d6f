import { build } from "esbuild";
import { expect, test } from "vitest";
import { openInChromium } from "../../../tools/runtimes/chromium.js";
import { repositoryRoot } from "../../../tools/toolchains.js";
import { answer, serve } from "./fake-server.js";

const PROGRAM = `
import { createOpenAI } from "@ai-sdk/openai";
import { generateText, wrapLanguageModel } from "ai";
import OpenAI from "openai";
import { DefaultSeedGenerator } from "seedpath";
import { Recordings, requestSeed, seededFetch, seedParams } from "seedpath/llm";
import { seedMiddleware } from "seedpath/llm/ai-sdk";

globalThis.report = (async () => {
  const seed = requestSeed(new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0), "agent");
  const calls = [];
  const onCall = ({ status, ok }) => calls.push([status, ok]);
  const at = { apiKey: "test-key", baseURL: location.origin + "/v1" };
  const client = new OpenAI({ ...at, dangerouslyAllowBrowser: true, fetch: seededFetch({ provider: "openai-chat", seed, onCall }) });
  await client.chat.completions.create({ model: "m", messages: [] });
  for await (const _ of await client.chat.completions.create({ model: "m", messages: [], stream: true }));
  const model = wrapLanguageModel({ model: createOpenAI(at).chat("m"), middleware: seedMiddleware({ seed, onCall }) });
  await generateText({ model, prompt: "Hi" });
  const refusal = await Promise.resolve().then(() => new Recordings("a")).catch(({ code }) => code);
  return { calls, params: seedParams("mistral", seed), refusal };
})();`;

test("the installed entry points bundle for a browser, and seed real SDKs' calls in Chromium", async () => {
  // At the root, `seedpath` resolves to the package itself.
  const stdin = { contents: PROGRAM, resolveDir: repositoryRoot };
  const { outputFiles } = await build({ stdin, bundle: true, platform: "browser", write: false });
  const { url, requests } = await serve((request, response) => {
    if (request.body) return answer(request, response);
    const [type, body] =
      request.path === "/run.js" ? ["javascript", outputFiles[0].text] : ["html", '<script src="/run.js"></script>'];
    response.writeHead(200, { "content-type": `text/${type}; charset=utf-8` }).end(body);
  });
  expect(await openInChromium(url)).toEqual({
    calls: Array(3).fill(["sent", true]),
    params: { randomSeed: 1353160734 },
    refusal: "recording-failed",
  });
  expect(requests.flatMap(({ body }) => body?.seed ?? [])).toEqual(Array(3).fill(1353160734));
});
