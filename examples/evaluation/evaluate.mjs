// Agents use a tool and answer, and a judge grades them, all at once, on a llama.cpp server. README.md has the steps.
import { readFileSync } from "node:fs";
import OpenAI from "openai";
import { DefaultSeedGenerator } from "seedpath";
import { CallLog, Recordings, seededFetch } from "seedpath/llm";
import { sample } from "seedpath/select";

const [baseURL, logFile, agents, only] = process.argv.slice(2);
if (!agents) throw new Error("Usage: node evaluate.mjs BASE_URL LOG AGENT,AGENT [QUESTION]");

const all = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));
const questions = sample(all, 3, { seed: 42, name: "subset", key: ({ id }) => id });
if (only && !questions.some(({ id }) => id === only)) throw new Error(`The subset has no question ${only}.`);
const FACTS = { France: "Paris", week: "7 days", pi: "3.14", planets: "Jupiter", spider: "8 legs" };
const TOOL_CALL = `root ::= "look_up(" ("${Object.keys(FACTS).join('" | "')}") ")"`;

const root = new DefaultSeedGenerator({ globalSeed: 42 });
const shared = { provider: "llamacpp", recordings: new Recordings("recordings"), log: new CallLog(logFile) };

function chat(seeding) {
  // The server needs no key, but the client insists on one.
  const client = new OpenAI({ baseURL, apiKey: "none", fetch: seededFetch({ ...shared, ...seeding }) });
  // With llama.cpp's prompt cache, a reply could depend on which request came before it.
  const settings = { model: "local", temperature: 0.8, cache_prompt: false };
  return async (request) => (await client.chat.completions.create({ ...settings, ...request })).choices[0].message;
}

async function evaluate({ id, text }, repetition, agent) {
  const seeds = root.forTask(id).forRepetition(repetition);
  const ask = chat({ seeds, name: `agents/${agent}` });
  const messages = [{ role: "user", content: `You are a ${agent}. ${text}` }];
  const call = await ask({ messages, grammar: TOOL_CALL });
  messages.push(call, { role: "tool", tool_call_id: "1", content: FACTS[call.content.slice(8, -1)] });
  const answer = (await ask({ messages, max_tokens: 8 })).content;
  // The judge's seed is the same in every repetition, so equal answers get equal verdicts.
  const judge = chat({ seeds, name: "judge", perRepetition: false });
  const content = `Does "${answer}" answer "${text}" Say yes or no.`;
  const verdict = await judge({ messages: [{ role: "user", content }], grammar: 'root ::= "yes" | "no"' });
  return { id, repetition, agent, call: call.content, answer, passed: verdict.content === "yes" };
}

const results = [];
for (const question of questions.filter(({ id }) => id === (only ?? id))) {
  for (const repetition of [0, 1, 2]) {
    for (const agent of agents.split(",")) results.push(evaluate(question, repetition, agent));
  }
}
// The results keep the order of the cases, whichever reply comes first.
for (const result of await Promise.all(results)) console.log(JSON.stringify(result));
