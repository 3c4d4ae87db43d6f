import { createOpenAI } from "@ai-sdk/openai";
import { embed, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { test } from "vitest";
import { z } from "zod";
import { seedMiddleware } from "../src/carriers/ai-sdk/index.js";
import { seededFetch } from "../src/index.js";
import { checkAgent, headersFor } from "./agent-runs.js";

/** The AI SDK retries a 429 by itself. After a cut stream, the loop goes on from the messages of the step that failed. */
async function solve(openai, model, task, headers?) {
  const search = tool({
    inputSchema: z.object({ query: z.string() }),
    execute: async ({ query }) => (await embed({ model: openai.embedding("e"), value: query })).embedding,
  });
  let messages = [{ role: "user", content: `Solve ${task}.` }];
  for (let tries = 0; tries < 5; tries++) {
    let isCut = false;
    const result = streamText({
      model,
      headers,
      messages,
      tools: { search },
      stopWhen: stepCountIs(5),
      prepareStep(step) {
        messages = step.messages;
      },
      onError() {
        isCut = true;
      },
    });
    const text = await result.text.catch(() => undefined);
    if (text && !isCut) return text;
  }
  throw new Error(`${task} never finished.`);
}

test("an AI SDK agent with a fetch for each repetition", () =>
  checkAgent(({ baseURL, seeding, root }) => (task, repetition) => {
    const fetch = seededFetch({ ...seeding, seeds: root.forTask(task).forRepetition(repetition) });
    const openai = createOpenAI({ baseURL, apiKey: "k", fetch });
    return solve(openai, openai.chat("m"), task);
  }));

test("an AI SDK agent with one fetch, and headers", () =>
  checkAgent(({ baseURL, seeding, root }) => {
    const openai = createOpenAI({ baseURL, apiKey: "k", fetch: seededFetch({ ...seeding, seeds: root }) });
    return (task, repetition) => solve(openai, openai.chat("m"), task, headersFor(task, repetition));
  }));

test("an AI SDK agent with the middleware", () =>
  checkAgent(
    ({ baseURL, seeding, root }) => {
      const openai = createOpenAI({ baseURL, apiKey: "k" });
      const model = wrapLanguageModel({
        model: openai.chat("m"),
        middleware: seedMiddleware({ ...seeding, seeds: root }),
      });
      return (task, repetition) => solve(openai, model, task, headersFor(task, repetition));
    },
    { canRecord: false },
  ));
