// A benchmark of a tool-calling agent, for any framework: 10 tasks, 3 repetitions and 3 steps, all at once.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diff, verify } from "@seedpath/audit";
import { DefaultSeedGenerator } from "@seedpath/core";
import { expect } from "vitest";
import { CallLog, Recordings, requestSeed } from "../src/index.js";
import { scratch, sendJson, serve, sse } from "./fake-server.js";

const TASKS = Array.from({ length: 10 }, (_, index) => `task ${index}/\u00e9`);
const root = new DefaultSeedGenerator({ globalSeed: 42 });
const casesOf = (tasks) => tasks.flatMap((task) => [0, 1, 2].map((repetition) => ({ task, repetition })));

export const linesOf = (file) =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A model whose reply depends on the seed alone, but for its ids. It uses its tool twice, and then answers. */
function chunksFor({ seed, messages }) {
  const head = { id: randomUUID(), object: "chat.completion.chunk", created: Date.now(), model: "served" };
  const chunk = (delta, finish_reason = null) => sse({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const usesTool = messages.filter(({ role }) => role === "tool").length < 2;
  const call = {
    index: 0,
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name: "search", arguments: '{"query":' },
  };
  const rest = { index: 0, function: { arguments: `"${seed}"}` } };
  return usesTool
    ? [chunk({ role: "assistant", tool_calls: [call] }), chunk({ tool_calls: [rest] }), chunk({}, "tool_calls")]
    : [chunk({ role: "assistant", content: "Answer " }), chunk({ content: String(seed) }), chunk({}, "stop")];
}

/** `weather` decides which first tries meet a 429 or a cut stream, and how long each reply takes. */
async function serveModel(weather) {
  const tried = new Set();
  const faults = { limited: 0, cut: 0 };
  const server = await serve(async ({ path, body }, response) => {
    if (path.endsWith("/embeddings")) {
      const vector = Float32Array.of(body.input.toString().length, 0.5);
      const embedding = body.encoding_format === "base64" ? Buffer.from(vector.buffer).toString("base64") : [...vector];
      return sendJson(response, { data: [{ index: 0, embedding }], model: "e", usage: { prompt_tokens: 1 } });
    }
    const [luck, delay] = createHash("sha256").update(`${weather} ${body.seed}`).digest();
    const isFirstTry = tried.size < tried.add(body.seed).size;
    await sleep(delay % 20);
    if (isFirstTry && luck < 50) {
      faults.limited++;
      return sendJson(response, { error: { message: "Slow down." } }, 429, {
        "retry-after-ms": "1",
        "retry-after": "0",
      });
    }
    const chunks = chunksFor(body);
    response.writeHead(200, { "content-type": "text/event-stream" });
    if (!isFirstTry || luck >= 100) return void response.end(`${chunks.join("")}data: [DONE]\n\n`);
    faults.cut++;
    response.write(chunks[0], () => response.destroy());
  });
  return { ...server, faults };
}

/**
 * `makeAgent({ baseURL, seeding })` gives a function that runs one case and gives its answer. `seeding` has the options for
 * the carrier, without `seeds`. `canRecord` is false for the middleware.
 */
export async function checkAgent(makeAgent, { canRecord = true } = {}) {
  const folder = scratch();
  const warnings = [];
  async function run(name, baseURL, tasks, recordings?) {
    const log = new CallLog(join(folder, `${name}.jsonl`));
    const onWarning = ({ code }) => code === "not-recorded" || warnings.push(code);
    const seeding = { provider: "openai-chat", name: "agent", log, onWarning, ...(canRecord && { recordings }) };
    const solve = makeAgent({ baseURL, seeding, root });
    const answers = await Promise.all(casesOf(tasks).map(({ task, repetition }) => solve(task, repetition)));
    return { answers, log: log.file };
  }
  const seedOf = ({ task, repetition }, turn) =>
    requestSeed(root.forTask(task).forRepetition(repetition), "agent", { turn, provider: "openai-chat" });
  const seedsOf = (tasks) => new Set(casesOf(tasks).flatMap((place) => [0, 1, 2].map((turn) => seedOf(place, turn))));
  const generations = ({ requests }) => requests.filter(({ path }) => path.endsWith("/completions"));
  const arrivedAt = (server) => new Set(generations(server).map(({ body }) => body.seed));
  const recordings = (mode) => new Recordings(join(folder, "recordings"), { calls: "all", mode });

  const servers = await Promise.all(["rain", "snow", "hail"].map(serveModel));
  const first = await run("first", `${servers[0].url}/v1`, TASKS, recordings("record"));
  const second = await run("second", `${servers[1].url}/v1`, TASKS);
  const alone = await run("alone", `${servers[2].url}/v1`, TASKS.slice(7, 8));

  expect(seedsOf(TASKS).size).toBe(90);
  expect(servers.map(arrivedAt)).toEqual([seedsOf(TASKS), seedsOf(TASKS), seedsOf(TASKS.slice(7, 8))]);
  for (const server of servers.slice(0, 2)) {
    expect(Math.min(server.faults.limited, server.faults.cut)).toBeGreaterThan(5);
    expect(generations(server)).toHaveLength(90 + server.faults.limited + server.faults.cut);
    expect(
      server.requests.flatMap(({ headers }) => Object.keys(headers)).filter((name) => /seedpath/.test(name)),
    ).toEqual([]);
  }
  expect(first.answers).toEqual(casesOf(TASKS).map((place) => `Answer ${seedOf(place, 2)}`));
  expect([second.answers, alone.answers]).toEqual([first.answers, first.answers.slice(21, 24)]);
  const failed = servers[0].faults.limited + servers[0].faults.cut;
  expect(await verify(first.log, { seed: 42 })).toMatchObject({
    ok: true,
    warnings: [],
    calls: { answered: 90, failed },
  });
  expect(await diff(first.log, second.log)).toMatchObject({ ok: true, unchanged: 90, warnings: [] });
  expect(await diff(first.log, alone.log)).toMatchObject({ ok: true, unchanged: 9, removed: { length: 81 } });
  expect(warnings).toEqual([]);
  if (!canRecord) return;

  expect(servers[0].requests.filter(({ path }) => path.endsWith("/embeddings"))).toHaveLength(60);
  await servers[0].stop();
  const offline = await run("offline", `${servers[0].url}/v1`, TASKS, recordings("replay"));
  expect(offline.answers).toEqual(first.answers);
  expect(await verify(offline.log)).toMatchObject({ ok: true, calls: { total: 90, replayed: 90 } });
  expect(await diff(first.log, offline.log)).toMatchObject({ ok: true, unchanged: 90 });
  expect(warnings).toEqual([]);
}

export const headersFor = (task, repetition) => ({
  "Seedpath-Task": encodeURIComponent(task),
  "Seedpath-Repetition": String(repetition),
});
