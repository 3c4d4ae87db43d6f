// What the probe sends to an endpoint, from the endpoint's row and its protocol's record.
import { SeedingError } from "@seedpath/core";
import type { ProbeRequest, WireProtocol } from "@seedpath/spec/types/protocols";
import type { Provider } from "@seedpath/spec/types/providers";
import { type JsonObject, withField } from "../../json/fields.js";
import { allValuesAt } from "../../json/patterns.js";
import { keyHeaders, protocolFor } from "../../protocols/protocols.js";

export interface Dialect {
  protocol: WireProtocol;
  /** What the provider's SDK adds to its base URL. */
  path(model: string): string;
  auth(key: string): Record<string, string>;
  body(model: string, maxTokens: number): JsonObject;
  /** A reasoning model may spend the whole limit before it answers. Its reasoning is sampled too, so it counts. */
  text(reply: unknown): string;
}

/** The prompt has no likely answer, so that two samples hardly ever agree by chance. */
const PROMPT = "Invent forty strange new words. Write only the words, separated by spaces.";

function dialect(provider: Provider, protocol: WireProtocol, request: ProbeRequest): Dialect {
  const filledWith = (model: string) => (_key: string, value: unknown) =>
    value === "{model}" ? model : value === "{prompt}" ? PROMPT : value;
  return {
    protocol,
    path: (model) => request.path.replace("{model}", () => encodeURIComponent(model.replace(/^models\//, ""))),
    auth: (key) => keyHeaders(provider.key_header ?? protocol.key_header, key),
    body: (model, maxTokens) =>
      withField(JSON.parse(JSON.stringify(request.body), filledWith(model)), request.max_tokens_field, maxTokens),
    // Some servers give the same reasoning under two names.
    text: (reply) => [...new Set(allValuesAt(reply, request.text).filter((part) => typeof part === "string"))].join(""),
  };
}

export function dialectOf(provider: Provider): Dialect {
  for (const ending of provider.probe === false ? [] : provider.paths) {
    const protocol = protocolFor(provider, ending, ending);
    const request = protocol.probe && { ...protocol.probe, ...provider.probe };
    if (request?.path.endsWith(ending) && protocol.paths.includes(ending)) return dialect(provider, protocol, request);
  }
  const fix = "It supports chat completions, Gemini's generateContent and Ollama's own API.";
  throw new SeedingError("invalid-options", `The probe does not support the protocol of ${provider.id}. ${fix}`);
}
