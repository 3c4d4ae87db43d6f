// The option `seeds` with its log, and `verify` and `diff` on call logs.
import { createHash } from "node:crypto";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { diff, verify } from "@seedpath/audit";
import { DefaultSeedGenerator } from "@seedpath/core";
import { CallLog, seededFetch } from "@seedpath/llm";
import { CHAT_BODY, CHAT_REPLY } from "../chat.js";
import { bestOfAlternating, formatNanoseconds, type Round, type Row, timed, withinBudget } from "../measure.js";

const CALLS = 3000;
const URL = "http://127.0.0.1/v1/chat/completions";
/** Among so many calls with one body, some 31-bit seeds would collide, and `verify` would rightly find copies. */
const seeds = new DefaultSeedGenerator({ globalSeed: 42, scheme: "wide" });

/** No network, whose noise would drown what is measured. */
const instant: typeof fetch = async () => new Response(CHAT_REPLY, { headers: { "content-type": "application/json" } });

async function call(send: typeof fetch, count: number, body = CHAT_BODY): Promise<void> {
  for (let index = 0; index < count; index++) {
    const headers = { "content-type": "application/json", "seedpath-task": `task ${index % (count / 4)}` };
    await (await send(URL, { method: "POST", headers, body })).json();
  }
}

/** What one would write by hand: a seed from a hash of the request, and a line with a hash of the reply. */
function byHand(log: string): typeof fetch {
  return async (input, init) => {
    const request = createHash("sha256").update(String(init?.body)).digest();
    const seed = request.readUInt32BE() >>> 1;
    const response = await instant(input, {
      ...init,
      body: JSON.stringify({ ...JSON.parse(String(init?.body)), seed }),
    });
    const reply = createHash("sha256")
      .update(await response.clone().text())
      .digest("hex");
    appendFileSync(log, `${JSON.stringify({ seed, request: request.toString("hex"), reply })}\n`);
    return response;
  };
}

const logging = (file: string): typeof fetch =>
  seededFetch({ provider: "openai-chat", seeds, name: "agent", log: new CallLog(file), fetch: instant });

async function overhead(folder: string): Promise<Row> {
  const round = (make: () => typeof fetch): Round => timed(CALLS, () => call(make(), CALLS));
  const [bare, ours, peer] = await bestOfAlternating([
    round(() => instant),
    round(() => logging(join(folder, "ours.jsonl"))),
    round(() => byHand(join(folder, "by-hand.jsonl"))),
  ]);
  const name = `\`seededFetch\` with \`seeds\` and a log: added to a ${(CHAT_BODY.length / 1000).toFixed(1)} kB request`;
  return {
    ...withinBudget(name, ours - bare, 100_000),
    peer: `hash, seed and log by hand ${formatNanoseconds(peer - bare)}`,
    result: `${((peer - bare) / (ours - bare)).toFixed(2)}x its rate`,
  };
}

async function growth(folder: string): Promise<Row[]> {
  const [small, large] = [join(folder, "small.jsonl"), join(folder, "large.jsonl")];
  await call(logging(small), 30_000, "{}");
  await call(logging(large), 300_000, "{}");
  const checks = { verify: (file: string) => verify(file), diff: (file: string) => diff(file, file) };
  const rows: Row[] = [];
  for (const [name, check] of Object.entries(checks)) {
    const round = (file: string): Round =>
      timed(1, async () => {
        if (!(await check(file)).ok) throw new Error(`${name} failed on ${file}`);
      });
    const [short, long] = await bestOfAlternating([round(small), round(large)], 3);
    const result = `${(long / short).toFixed(1)}x the time of 30,000`;
    rows.push({
      name: `\`${name}\`, 300,000 calls`,
      ours: formatNanoseconds(long),
      result,
      target: "under 15x",
      met: long < 15 * short,
    });
  }
  return rows;
}

export default async function calls(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-bench-"));
  try {
    return [await overhead(folder), ...(await growth(folder))];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
