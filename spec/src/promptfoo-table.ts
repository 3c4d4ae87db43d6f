// Generated from promptfoo.json by `npm run generate`.
import type { SdkFields } from "./provider-table.js";

/** A provider of promptfoo that is known to send a seed. Fields are keys of its config, joined by dots. */
export interface PromptfooRow {
  /** How the provider's id starts. */
  prefix: string;
  /** The class that promptfoo must load for the id, since one prefix leads to several APIs. */
  class: string;
  /** The row of the provider table that it calls. */
  endpoint: keyof SdkFields;
  /** Set when the provider is also the client for other servers. The endpoint then holds for this host only. */
  host?: string;
  /** `prompt`: it lays each call's prompt config over its own. `provider`: it takes a seed only from its own. */
  reads: "prompt" | "provider";
  /** Where it takes the seed from. */
  field: string;
  /** Fields that would replace the seed in the request. */
  overridden_by: string[];
  /** Set when promptfoo sends temperature 0 unless the config or this environment variable has another. */
  temperature_variable?: string;
}

export const promptfooTable: PromptfooRow[] = [
  {
    prefix: "openai:",
    class: "OpenAiChatCompletionProvider",
    endpoint: "openai-chat",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
    host: "api.openai.com",
  },
  {
    prefix: "openai:",
    class: "OpenAiCompletionProvider",
    endpoint: "openai-completions",
    reads: "provider",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
    host: "api.openai.com",
  },
  {
    prefix: "azure:",
    class: "AzureChatCompletionProvider",
    endpoint: "azure-openai",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "azureopenai:",
    class: "AzureChatCompletionProvider",
    endpoint: "azure-openai",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "openrouter:",
    class: "OpenRouterProvider",
    endpoint: "openrouter",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "groq:",
    class: "GroqProvider",
    endpoint: "groq",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "xai:",
    class: "XAIProvider",
    endpoint: "xai",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "togetherai:",
    class: "OpenAiChatCompletionProvider",
    endpoint: "together",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "fireworks:",
    class: "FireworksProvider",
    endpoint: "fireworks",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "cerebras:",
    class: "CerebrasProvider",
    endpoint: "cerebras",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "huggingface:chat:",
    class: "HuggingfaceChatCompletionProvider",
    endpoint: "huggingface",
    reads: "prompt",
    field: "seed",
    overridden_by: ["passthrough.seed"],
    temperature_variable: "OPENAI_TEMPERATURE",
  },
  {
    prefix: "mistral:",
    class: "MistralChatCompletionProvider",
    endpoint: "mistral",
    reads: "prompt",
    field: "random_seed",
    overridden_by: ["passthrough.random_seed"],
  },
  {
    prefix: "google:gemini",
    class: "AIStudioChatProvider",
    endpoint: "gemini",
    reads: "prompt",
    field: "generationConfig.seed",
    overridden_by: ["passthrough.generationConfig", "passthrough.generation_config"],
  },
  {
    prefix: "ollama:",
    class: "OllamaChatProvider",
    endpoint: "ollama",
    reads: "provider",
    field: "seed",
    overridden_by: ["passthrough.options.seed"],
  },
  {
    prefix: "ollama:",
    class: "OllamaCompletionProvider",
    endpoint: "ollama",
    reads: "provider",
    field: "seed",
    overridden_by: ["passthrough.options.seed"],
  },
  {
    prefix: "llama:",
    class: "LlamaProvider",
    endpoint: "llamacpp",
    reads: "provider",
    field: "seed",
    overridden_by: [],
  },
];
