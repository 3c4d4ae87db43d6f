// The proxy of `seedpath run`, between this process and a server that answers at once. All three are on loopback.
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHAT_BODY } from "../chat.js";
import { formatNanoseconds, type Row, withinBudget } from "../measure.js";

const STREAMS = 200;
const REQUESTS = 100_000;
let asked = 0;

/** Every request is another one, and so another task. */
async function ask(url: string, query = ""): Promise<string> {
  const body = CHAT_BODY.replace("quick", String(asked++));
  const response = await fetch(`${url}/chat/completions${query}`, {
    method: "POST",
    body,
    signal: AbortSignal.timeout(60_000),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function latency(direct: string, proxied: string): Promise<Row> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < 3000; round++) {
    for (const [index, url] of [direct, proxied].entries()) {
      const start = performance.now();
      await ask(url);
      times[index]?.push((performance.now() - start) * 1e6);
    }
  }
  const [bare, ours] = times.map((list) => list.sort((a, b) => a - b)[list.length / 2]) as [number, number];
  const row = withinBudget("The proxy with a log: added to a call, at the median", ours - bare, 2e6);
  return { ...row, peer: `a direct call ${formatNanoseconds(bare)}`, result: `${(ours / bare).toFixed(1)}x its time` };
}

async function streams(url: string): Promise<Row> {
  const replies = await Promise.all(Array.from({ length: STREAMS }, () => ask(url, `?streams=${STREAMS}`)));
  const whole = replies.filter((reply) => reply.endsWith("[DONE]\n\n")).length;
  return {
    name: "The proxy: streams that were open at once and ended whole",
    ours: String(whole),
    target: String(STREAMS),
    met: whole === STREAMS,
  };
}

async function memory(url: string, proxy: ChildProcess): Promise<Row> {
  async function heap(): Promise<number> {
    proxy.send("heap");
    return (await once(proxy, "message"))[0];
  }
  const before = await heap();
  const worker = async (): Promise<void> => {
    for (let index = 0; index < REQUESTS / 8; index++) await ask(url);
  };
  await Promise.all(Array.from({ length: 8 }, worker));
  const bytes = ((await heap()) - before) / REQUESTS;
  const name = "The proxy: memory kept for each of 100,000 distinct requests";
  return { name, ours: `${Math.round(bytes)} bytes`, target: "under 200 bytes", met: bytes < 200 };
}

export default async function proxy(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-bench-"));
  const children: ChildProcess[] = [];
  async function start(...args: string[]): Promise<[url: string, child: ChildProcess]> {
    const child = fork(join(import.meta.dirname, "../proxy-process.ts"), args, {
      execArgv: [...process.execArgv, "--expose-gc"],
    });
    children.push(child);
    return [(await once(child, "message"))[0], child];
  }
  try {
    const [direct] = await start();
    const [proxied, child] = await start(direct, join(folder, "calls.jsonl"));
    return [await latency(direct, proxied), await streams(proxied), await memory(proxied, child)];
  } finally {
    for (const child of children) child.kill();
    rmSync(folder, { recursive: true });
  }
}
