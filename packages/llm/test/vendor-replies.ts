// Replies of the endpoints that fake-server.ts does not speak, each with text that is new every time.
import { randomUUID } from "node:crypto";
import { EventStreamCodec } from "@smithy/eventstream-codec";
import { answer, replyTo, sendJson, sse } from "./fake-server.js";

export const awsCodec = new EventStreamCodec(
  (bytes) => new TextDecoder().decode(bytes),
  (text) => new TextEncoder().encode(text),
);

export function awsEvent(name, payload, kind = "event") {
  const headers = {
    ":message-type": { type: "string", value: kind },
    [`:${kind}-type`]: { type: "string", value: name },
  };
  return awsCodec.encode({ headers, body: Buffer.from(JSON.stringify(payload)) });
}

export const AWS_EVENTS = "application/vnd.amazon.eventstream";

export function converse(text) {
  const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
  const events = {
    messageStart: { role: "assistant" },
    contentBlockDelta: { contentBlockIndex: 0, delta: { text } },
    contentBlockStop: { contentBlockIndex: 0 },
    messageStop: { stopReason: "end_turn" },
    metadata: { usage },
  };
  return {
    whole: { output: { message: { role: "assistant", content: [{ text }] } }, stopReason: "end_turn", usage },
    chunks: Object.entries(events).map(([name, payload]) => awsEvent(name, payload)),
    type: AWS_EVENTS,
  };
}

const claude = (text) => replyTo({ path: "/messages" }, text);

function claudeOnBedrock(text) {
  const { whole, chunks } = claude(text);
  const wrap = (chunk) => awsEvent("chunk", { bytes: btoa(chunk.split("data: ")[1].trim()) });
  return { whole, chunks: chunks.map(wrap), type: AWS_EVENTS };
}

function gateway(text) {
  const end = { finishReason: { unified: "stop" }, usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } } };
  const events = [
    { type: "text-start", id: "1" },
    { type: "text-delta", id: "1", delta: text },
    { type: "text-end", id: "1" },
    { type: "finish", ...end },
  ];
  return { whole: { content: [{ type: "text", text }], ...end }, chunks: events.map(sse), type: "text/event-stream" };
}

function cohereV1(text) {
  const whole = { text, finish_reason: "COMPLETE" };
  const events = [
    { event_type: "text-generation", text },
    { event_type: "stream-end", finish_reason: "COMPLETE", response: whole },
  ];
  return { whole, chunks: events.map((event) => `${JSON.stringify(event)}\n`), type: "application/stream+json" };
}

function conversation(content) {
  const usage = { total_tokens: 2 };
  const events = [
    { type: "message.output.delta", id: "1", content },
    { type: "conversation.response.done", usage },
  ];
  const whole = {
    object: "conversation.response",
    conversation_id: "c",
    outputs: [{ type: "message.output", content }],
    usage,
  };
  return { whole, chunks: events.map(sse), type: "text/event-stream" };
}

function completion(text) {
  const whole = { id: "1", created: 1, model: "served", choices: [{ index: 0, text, finish_reason: "stop" }] };
  return { whole, chunks: [sse(whole), "data: [DONE]\n\n"], type: "text/event-stream" };
}

const REPLIES = [
  [/\/converse/, converse],
  [/\/invoke/, claudeOnBedrock],
  [/awPredict/, claude],
  [/language-model/, gateway],
  [/\/v1\/chat$/, cohereV1],
  [/conversations/, conversation],
  [/\/v1\/completions/, completion],
];

export function answerAnyVendor(request, response) {
  const { path, body, headers } = request;
  if (path.endsWith("/embeddings")) return sendJson(response, { data: [{ index: 0, embedding: [Math.random()] }] });
  const [, replyOf] = REPLIES.find(([pattern]) => pattern.test(path)) ?? [];
  if (!replyOf) return answer(request, response);
  const { whole, chunks, type } = replyOf(randomUUID());
  if (!body.stream && !/stream/.test(path) && headers["ai-language-model-streaming"] !== "true")
    return sendJson(response, whole);
  response.writeHead(200, { "content-type": type });
  for (const chunk of chunks) response.write(chunk);
  response.end();
}

export async function collect(stream) {
  const events = [];
  for await (const event of await stream) events.push(event);
  return events;
}
