// Call logs of a small benchmark, made by the real fetch: a solver takes three steps, and a judge reads its answer.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DefaultSeedGenerator } from "@seedpath/core";
import { CallLog, seededFetch } from "@seedpath/llm";
import { scratchFolder } from "../../cli/test/run-cli.js";

export async function logOf({
  globalSeed = 42,
  scheme = "classic",
  tasks = ["a", "b"],
  steps = 3,
  /** What the server says. `undefined` is a 429. */
  reply = (body, _tries) => `reply to ${body.seed}`,
  prompt = (task, _turn) => `Solve ${task}.`,
  extra = {},
  judged = true,
  ...options
} = {}) {
  const log = new CallLog(join(scratchFolder(), "calls.jsonl"));
  const tries = new Map();
  async function server(_url, init) {
    const content = reply(JSON.parse(init.body), tries.set(init.body, (tries.get(init.body) ?? 0) + 1).get(init.body));
    if (content === undefined) return new Response("{}", { status: 429 });
    return Response.json({
      id: String(Math.random()),
      model: "m",
      choices: [{ message: { content }, finish_reason: "stop" }],
    });
  }
  const common = { provider: "llamacpp", log, fetch: server, onWarning() {}, ...options };
  async function ask(send, messages) {
    for (const _ of [0, 1]) {
      const response = await send("/v1/chat/completions", {
        method: "POST",
        body: JSON.stringify({ messages, ...extra }),
      });
      if (response.ok) return (await response.json()).choices[0].message.content;
    }
    return "nothing";
  }
  for (const task of tasks) {
    for (const repetition of [0, 1]) {
      const seeds = new DefaultSeedGenerator({ globalSeed, scheme }).forTask(task).forRepetition(repetition);
      const solver = seededFetch({ ...common, seeds, name: "solver" });
      const messages = [];
      for (let turn = 0; turn < steps; turn++) {
        messages.push({ role: "user", content: prompt(task, turn) });
        messages.push({ role: "assistant", content: await ask(solver, messages) });
      }
      if (judged)
        await ask(seededFetch({ ...common, seeds, name: "judge", perRepetition: false }), [
          { role: "user", content: messages.at(-1).content },
        ]);
    }
  }
  const lines = readFileSync(log.file, "utf8").split(/(?<=\n)/);
  return Object.assign(lines, { file: log.file });
}

export const edited = (lines, at, changes) =>
  lines.map((line, index) => (index === at ? `${JSON.stringify({ ...JSON.parse(line), ...changes })}\n` : line));
