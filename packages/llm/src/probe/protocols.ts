import { SeedingError } from "@seedpath/core";
import { isRecord } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";
import { type JsonObject, readField, readText } from "../fields.js";

export interface Protocol {
  /** What the provider's SDK adds to its base URL. */
  path(model: string): string;
  auth(key: string): Record<string, string>;
  body(model: string, maxTokens: number): JsonObject;
  /** `undefined` for a body that is no reply in this protocol. */
  text(reply: unknown): string | undefined;
}

/** It has no likely answer, so that two samples hardly ever agree by chance. */
const PROMPT = "Invent forty strange new words. Write only the words, separated by spaces.";
const messages = [{ role: "user", content: PROMPT }];
const temperature = 1;

const firstOf = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);

function textOfParts(parts: unknown): string {
  if (!Array.isArray(parts)) return typeof parts === "string" ? parts : "";
  return parts.map((part) => readText(part, "text") ?? textOfParts(readField(part, "thinking"))).join("");
}

/** A reasoning model may spend the whole limit before it answers. Its reasoning is sampled too, so it counts. */
function textOfMessage(message: unknown): string | undefined {
  if (!isRecord(message)) return undefined;
  return textOfParts(message.reasoning_content ?? message.reasoning ?? message.thinking) + textOfParts(message.content);
}

const openai: Protocol = {
  path: () => "/chat/completions",
  auth: (key) => ({ authorization: `Bearer ${key}` }),
  body: (model, maxTokens) => ({ model, messages, temperature, max_tokens: maxTokens }),
  text: (reply) => textOfMessage(readField(firstOf(readField(reply, "choices")), "message")),
};

/** OpenAI's own reasoning models refuse `max_tokens`, which is all that many other servers know. */
const openaiItself: Protocol = {
  ...openai,
  body: (model, maxTokens) => ({ model, messages, temperature, max_completion_tokens: maxTokens }),
};

const gemini: Protocol = {
  path: (model) => `/v1beta/models/${encodeURIComponent(model.replace(/^models\//, ""))}:generateContent`,
  auth: (key) => ({ "x-goog-api-key": key }),
  body: (_model, maxTokens) => ({
    contents: [{ role: "user", parts: [{ text: PROMPT }] }],
    generationConfig: { temperature, maxOutputTokens: maxTokens },
  }),
  text(reply) {
    const candidate = firstOf(readField(reply, "candidates"));
    return candidate === undefined ? undefined : textOfParts(readField(candidate, "content.parts"));
  },
};

const ollama: Protocol = {
  ...openai,
  path: () => "/api/chat",
  body: (model, maxTokens) => ({ model, messages, stream: false, options: { temperature, num_predict: maxTokens } }),
  text: (reply) => textOfMessage(readField(reply, "message")),
};

export function protocolOf({ id, paths, sdk }: Provider): Protocol {
  if (id === "openai-chat") return openaiItself;
  if (id === "azure-openai") return { ...openaiItself, auth: (key) => ({ "api-key": key }) };
  if (sdk === "@mistralai/mistralai") return { ...openai, path: () => "/v1/chat/completions" };
  if (paths.includes("/chat/completions")) return openai;
  if (paths.includes("/api/chat")) return ollama;
  if (paths.includes(":generateContent") && id !== "vertex") return gemini;
  const mend = "It speaks OpenAI-style chat completions, gemini, mistral and ollama.";
  throw new SeedingError("invalid-options", `The probe does not speak the protocol of ${id}. ${mend}`);
}
