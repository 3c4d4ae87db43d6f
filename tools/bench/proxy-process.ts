// One of the two servers of the suite `proxy`, each in a process of its own. It sends its address, and then its heap on request.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { DefaultSeedGenerator } from "@seedpath/core";
import { CallLog } from "@seedpath/llm";
import { startProxy } from "@seedpath/llm/internal/proxy";
import { CHAT_REPLY } from "./chat.js";

const event = (choice: object): string => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;

/** It answers at once. A stream ends only when as many are open as the request's query says. */
async function startModel(): Promise<string> {
  const open: (() => void)[] = [];
  const server = createServer(async (request, response) => {
    await once(request.resume(), "end");
    const together = Number(request.url?.split("?streams=")[1]);
    if (!together) return void response.writeHead(200, { "content-type": "application/json" }).end(CHAT_REPLY);
    response.writeHead(200, { "content-type": "text/event-stream" }).write(event({ delta: { content: "a" } }));
    open.push(() => response.end(`${event({ delta: {}, finish_reason: "stop" })}data: [DONE]\n\n`));
    if (open.length === together) for (const finish of open.splice(0)) finish();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

/** As `seedpath run` starts it. */
async function startOurs(baseUrl: string, log: string): Promise<string> {
  const seeds = new DefaultSeedGenerator({ globalSeed: 42, repIndex: 0, record: false });
  const seeding = { provider: "vllm", seeds, name: "agent", taskFrom: "content", log: new CallLog(log) } as const;
  return (await startProxy({ ...seeding, baseUrl, port: 0, onFailure: console.error })).url;
}

const [baseUrl, log] = process.argv.slice(2);
process.send?.(await (baseUrl && log ? startOurs(baseUrl, log) : startModel()));
process.on("message", async () => {
  // Finalizers run between collections, and free more.
  for (let round = 0; round < 3; round++) {
    globalThis.gc?.();
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  const { heapUsed, external } = process.memoryUsage();
  process.send?.(heapUsed + external);
});
