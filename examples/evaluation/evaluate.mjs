// Agents answer questions and a judge grades them, all at once, on a llama.cpp server. README.md has the steps.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import OpenAI from "openai";
import { buildManifest, DefaultSeedGenerator } from "seedpath";
import { Recordings, requestSeed, seededFetch } from "seedpath/llm";

const AGENTS = {
  terse: "You are terse. Answer the question in as few words as you can.",
  teacher: "You are a teacher. Answer the question as you would for a class.",
  pirate: "You are a pirate. Answer the question as you would for your crew.",
};
const REPETITIONS = [0, 1, 2];
const USAGE = "node evaluate.mjs --base-url URL --agents A,B --out FOLDER [--recordings FOLDER] [--only CASE]";

function stop(message) {
  console.error(`${message}\nUsage: ${USAGE}`);
  process.exit(2);
}

const { values: flags } = parseArgs({
  options: {
    "base-url": { type: "string" },
    agents: { type: "string" },
    out: { type: "string" },
    recordings: { type: "string", default: "recordings" },
    only: { type: "string" },
  },
});
for (const name of ["base-url", "agents", "out"]) if (!flags[name]) stop(`--${name} is required.`);
const agents = flags.agents.split(",");
for (const agent of agents) {
  if (!Object.hasOwn(AGENTS, agent)) stop(`There is no agent "${agent}". Choose from ${Object.keys(AGENTS)}.`);
}

// The server needs no key, but the client insists on one.
const client = new OpenAI({ baseURL: flags["base-url"], apiKey: "none" });
const recordings = new Recordings(flags.recordings);
const calls = [];

async function ask(seed, system, user, settings) {
  const fetch = seededFetch({ provider: "llamacpp", seed, recordings, onCall: (call) => calls.push(call) });
  const messages = [
    { role: "system", content: system },
    { role: "user", content: user },
  ];
  // With llama.cpp's prompt cache, a reply could depend on which request came before it.
  const request = { model: "local", messages, temperature: 0.8, cache_prompt: false, ...settings };
  const reply = await client.withOptions({ fetch }).chat.completions.create(request);
  return { seed, id: reply.id, text: reply.choices[0].message.content };
}

async function evaluate({ name, question, run, agent }) {
  const answer = await ask(requestSeed(run, `agents/${agent}`), AGENTS[agent], question.text, { max_tokens: 10 });
  // One seed for each question, whichever the agent or repetition, so equal answers get equal verdicts.
  const judgeSeed = requestSeed(run, "judge", { perRepetition: false });
  const task = `Does "${answer.text}" answer "${question.text}"`;
  const verdict = await ask(judgeSeed, "Say yes or no.", task, { max_tokens: 4, grammar: 'root ::= "yes" | "no"' });
  return { case: name, passed: answer.text.includes(question.expected) && verdict.text === "yes", answer, verdict };
}

const root = new DefaultSeedGenerator({ globalSeed: 42 });
const questions = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));
const cases = questions
  .flatMap((question) => {
    const task = root.forTask(question.id);
    return REPETITIONS.flatMap((repetition) => {
      const run = task.forRepetition(repetition);
      return agents.map((agent) => ({ name: `${question.id}/${repetition}/${agent}`, question, run, agent }));
    });
  })
  .filter(({ name }) => flags.only === undefined || name === flags.only);
if (cases.length === 0) stop(`There is no case "${flags.only}". A case is QUESTION/REPETITION/AGENT.`);

// Promise.all keeps the order of the cases, whichever reply comes first.
const results = await Promise.all(cases.map(evaluate));

mkdirSync(flags.out, { recursive: true });
writeFileSync(join(flags.out, "results.jsonl"), results.map((result) => `${JSON.stringify(result)}\n`).join(""));
writeFileSync(join(flags.out, "seeds.jsonl"), buildManifest(cases.map(({ run }) => run)));

const failed = results.filter(({ passed }) => !passed);
for (const result of failed) console.log(`failed ${result.case}: ${JSON.stringify(result.answer.text)}`);
console.log(`${results.length - failed.length} of ${results.length} passed on ${calls[0].model}`);
console.log(`${calls.length} calls, ${calls.filter(({ replayed }) => !replayed).length} sent to the server`);
