import { type SeededFetchOptions, seededFetch } from "@seedpath/llm";
import { CHAT_BODY as body } from "../chat.js";
import { bestOfAlternating, formatNanoseconds, type Round, type Row, timed, withinBudget } from "../measure.js";

const CALLS = 5000;
const headers = new Headers({ "content-type": "application/json", authorization: "Bearer none" });

/** No network, whose noise would drown what is measured. */
const reply = new Response();
const instant: typeof fetch = async () => reply;

function calling(path: string, makeFetch: (index: number) => typeof fetch): Round {
  return timed(CALLS, async () => {
    for (let index = 0; index < CALLS; index++) {
      await makeFetch(index)(`http://127.0.0.1${path}`, { method: "POST", headers, body });
    }
  });
}

/** What one would write by hand. It checks nothing, and rounds big integers. */
function byHand(seed: number): typeof fetch {
  return (input, init) =>
    instant(input, { ...init, body: JSON.stringify({ ...JSON.parse(String(init?.body)), seed }) });
}

async function overhead(provider: SeededFetchOptions["provider"], path: string): Promise<Row> {
  const [bare, ours, peer] = await bestOfAlternating([
    calling(path, () => instant),
    calling(path, (seed) => seededFetch({ provider, seed, fetch: instant })),
    calling(path, byHand),
  ]);
  const name = `\`seededFetch\` for ${provider}, built and called: added to a ${(body.length / 1000).toFixed(1)} kB request`;
  return {
    ...withinBudget(name, ours - bare, 50_000),
    peer: `parse and print by hand ${formatNanoseconds(peer - bare)}`,
    result: `${((peer - bare) / (ours - bare)).toFixed(2)}x its rate`,
  };
}

export default async function llm(): Promise<Row[]> {
  return [await overhead("openai-chat", "/v1/chat/completions"), await overhead("ollama", "/api/chat")];
}
