import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { parseJson } from "../src/json/fields.js";

export const messages = [{ role: "user" as const, content: "Hi" }];

export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-llm-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function sendJson(response, body, status = 200, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export const sse = (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;

function chat(content, { model, fingerprint }) {
  const head = { id: "1", created: 1, model, system_fingerprint: fingerprint };
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const choice = { index: 0, finish_reason: "stop" };
  return {
    whole: {
      ...head,
      object: "chat.completion",
      usage,
      choices: [{ ...choice, message: { role: "assistant", content } }],
    },
    chunks: [
      sse({ ...head, choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: null }] }),
      sse({ ...head, choices: [{ ...choice, delta: {} }] }),
      "data: [DONE]\n\n",
    ],
  };
}

function anthropic(text, { model }) {
  const message = { id: "1", type: "message", role: "assistant", model, usage: { input_tokens: 1, output_tokens: 1 } };
  const events = [
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
    { type: "content_block_stop", index: 0 },
    { type: "message_stop" },
  ];
  return { whole: { ...message, stop_reason: "end_turn", content: [{ type: "text", text }] }, chunks: events.map(sse) };
}

function gemini(text, { model }) {
  const whole = { modelVersion: model, candidates: [{ finishReason: "STOP", content: { parts: [{ text }] } }] };
  return { whole, chunks: [sse({ candidates: [{ content: { parts: [{ text: "" }] } }] }), sse(whole)] };
}

function ollama(content, { model }) {
  const whole = { model, done: true, message: { role: "assistant", content } };
  const first = { ...whole, done: false, message: { role: "assistant", content: "" } };
  return { whole, chunks: [first, whole].map((line) => `${JSON.stringify(line)}\n`), type: "application/x-ndjson" };
}

/** A reply in the protocol that the request's path names, whole and as the chunks of a stream. */
export function replyTo({ path }, content = `\u00e9 ${randomUUID()}`, { model = "served", fingerprint = "fp" } = {}) {
  const protocol = /messages/.test(path)
    ? anthropic
    : /Content/.test(path)
      ? gemini
      : /api\//.test(path)
        ? ollama
        : chat;
  return { type: "text/event-stream", ...protocol(content, { model, fingerprint }) };
}

/** Answers as a model would that ignores seeds: without `content`, each reply is new. */
export function answer(request, response, content?, backend?) {
  const { whole, chunks, type } = replyTo(request, content, backend);
  if (!request.body?.stream && !request.path.includes("stream")) return sendJson(response, whole);
  response.writeHead(200, { "content-type": type });
  for (const chunk of chunks) response.write(chunk);
  response.end();
}

/** A loopback server for the current test. `requests` holds what arrived. */
export async function serve(handle = (request, response) => answer(request, response)) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const raw = await text(incoming).catch(() => "");
    const body = parseJson(raw);
    const request = { path: incoming.url, headers: incoming.headers, raw, body, index: requests.length };
    requests.push(request);
    await handle(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, stop };
}

export const post = (send, url, body, init = {}) =>
  send(url, { method: "POST", body: typeof body === "string" ? body : JSON.stringify(body), ...init });

export function codeOf(action) {
  try {
    action();
  } catch (error) {
    return error.code;
  }
  return "no error";
}
