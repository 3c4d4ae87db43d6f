import { InputError } from "@seedpath/audit/internal";
import type { ProviderId } from "@seedpath/llm";

/** Self-hosted and generic ids have none, so that a vendor's key never goes to another server unasked. */
const VENDOR_VARIABLES = new Map<ProviderId, string>([
  ["openai-chat", "OPENAI_API_KEY"],
  ["azure-openai", "AZURE_OPENAI_API_KEY"],
  ["gemini", "GEMINI_API_KEY"],
  ["gemini-openai", "GEMINI_API_KEY"],
  ["mistral", "MISTRAL_API_KEY"],
  ["anthropic-openai", "ANTHROPIC_API_KEY"],
  ["cohere-openai", "CO_API_KEY"],
  ["groq", "GROQ_API_KEY"],
  ["together", "TOGETHER_API_KEY"],
  ["fireworks", "FIREWORKS_API_KEY"],
  ["xai", "XAI_API_KEY"],
  ["deepseek", "DEEPSEEK_API_KEY"],
  ["openrouter", "OPENROUTER_API_KEY"],
  ["cerebras", "CEREBRAS_API_KEY"],
  ["huggingface", "HF_TOKEN"],
]);

export function findApiKey(provider: ProviderId, chosenVariable: string | undefined): string | undefined {
  if (chosenVariable === undefined) {
    const vendorVariable = VENDOR_VARIABLES.get(provider);
    return process.env.SEEDPATH_API_KEY || (vendorVariable && process.env[vendorVariable]);
  }
  const key = process.env[chosenVariable];
  if (key) return key;
  // The name is left out, as it may be the key itself.
  throw new InputError("The variable that --api-key-env names is not set. Give the variable's name, not the key.");
}
