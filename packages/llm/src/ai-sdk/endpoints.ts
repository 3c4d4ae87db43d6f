import type { Provider } from "@seedpath/spec/types/providers";
import { findProvider, type ProviderId, type ProviderRef } from "../providers.js";

/** By `model.provider`. The first match counts. */
const ENDPOINTS: [RegExp, ProviderId][] = [
  [/^(openai|azure)\.responses/, "openai-responses"],
  [/^openai\.chat/, "openai-chat"],
  [/^openai\.completion/, "openai-completions"],
  [/^azure\.chat/, "azure-openai"],
  [/anthropic/, "anthropic"],
  [/^amazon-bedrock/, "bedrock-converse"],
  [/^google\.vertex/, "vertex"],
  [/^google\./, "gemini"],
  [/^mistral/, "mistral"],
  [/^xai\.responses/, "xai-responses"],
  [/^xai/, "xai"],
  [/^groq/, "groq"],
  [/^cohere/, "cohere"],
  [/^deepseek/, "deepseek"],
  [/^openrouter/, "openrouter"],
  [/^ollama/, "ollama"],
];

/** A model's endpoint, with its fields spelled as the AI SDK's call settings are. */
export function endpointOf(modelProvider: string, chosen: ProviderRef | undefined): Provider {
  const named = findProvider(ENDPOINTS.find(([pattern]) => pattern.test(modelProvider))?.[1] ?? "openai-compatible");
  const wanted = findProvider(chosen ?? named);
  // The AI SDK drops the seed of such a model whichever server is behind it, so only a corrected row overrules that.
  const row = named.wire_field === null && wanted.id !== named.id ? named : wanted;
  const prefix = `providerOptions.${modelProvider.split(".")[0]}`;
  const requires = Object.fromEntries(Object.entries(row.requires).map(([key, value]) => [`${prefix}.${key}`, value]));
  return { ...row, wire_field: row.wire_field && "seed", wire_alias: null, requires };
}
