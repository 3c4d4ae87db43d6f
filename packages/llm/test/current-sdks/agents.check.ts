// The agent frameworks that need a newer Node than the repository does.
import { ChatOpenAI, OpenAIEmbeddings } from "@langchain/openai";
import { Agent, tool as agentsTool, OpenAIChatCompletionsModel, run, setTracingDisabled } from "@openai/agents";
import { createAgent, modelRetryMiddleware, tool } from "langchain";
import OpenAI from "openai";
import { test } from "vitest";
import { z } from "zod";
import { seededFetch } from "../../src/index.js";
import { checkAgent, headersFor } from "../agent-runs.js";
import { collect } from "../vendor-replies.js";

setTracingDisabled(true);
const schema = z.object({ query: z.string() });

test("a LangChain.js agent", () =>
  checkAgent(({ baseURL, seeding, root }) => async (task, repetition) => {
    const fetch = seededFetch({ ...seeding, seeds: root.forTask(task).forRepetition(repetition) });
    const client = { apiKey: "k", maxRetries: 0, configuration: { baseURL, fetch } };
    const embeddings = new OpenAIEmbeddings({ ...client, model: "e" });
    const agent = createAgent({
      model: new ChatOpenAI({ ...client, model: "m" }),
      tools: [tool(async ({ query }) => String(await embeddings.embedQuery(query)), { name: "search", schema })],
      middleware: [modelRetryMiddleware({ initialDelayMs: 1, onFailure: "error", retryOn: () => true })],
    });
    // The model's own option `streaming` would download a tokenizer to estimate the usage.
    const input = { messages: [{ role: "user", content: `Solve ${task}.` }] };
    const events = await collect(agent.stream(input, { streamMode: ["messages", "values"] }));
    return events.findLast(([mode]) => mode === "values")[1].messages.at(-1).text;
  }));

test("an agent of @openai/agents, on one client", () =>
  checkAgent(({ baseURL, seeding, root }) => {
    const client = new OpenAI({ baseURL, apiKey: "k", fetch: seededFetch({ ...seeding, seeds: root }) });
    const search = agentsTool({
      name: "search",
      description: "Searches.",
      parameters: schema,
      execute: async ({ query }) =>
        String((await client.embeddings.create({ model: "e", input: query })).data[0].embedding),
    });
    return async (task, repetition) => {
      const model = new OpenAIChatCompletionsModel(
        client.withOptions({ defaultHeaders: headersFor(task, repetition) }),
        "m",
      );
      const agent = new Agent({ name: "solver", instructions: "Be brief.", model, tools: [search] });
      let input = `Solve ${task}.`;
      // The client retries a 429 by itself. After a cut stream, the run goes on from its history.
      for (let tries = 0; tries < 5; tries++) {
        const result = await run(agent, input, { stream: true });
        if (
          await result.completed.then(
            () => true,
            () => false,
          )
        )
          return result.finalOutput;
        input = result.history;
      }
      throw new Error(`${task} never finished.`);
    };
  }));
