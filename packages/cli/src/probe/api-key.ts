import { InputError } from "@seedpath/audit/internal";
import { listProviders, type ProviderId } from "@seedpath/llm";

/** Self-hosted and generic rows name no variable, so that a vendor's key never goes to another server unasked. */
export function findApiKey(provider: ProviderId, chosenVariable: string | undefined): string | undefined {
  if (chosenVariable === undefined) {
    const vendorVariable = listProviders().find(({ id }) => id === provider)?.key_variable;
    return process.env.SEEDPATH_API_KEY || (vendorVariable && process.env[vendorVariable]);
  }
  const key = process.env[chosenVariable];
  if (key) return key;
  // The name is left out, as it may be the key itself.
  throw new InputError("The variable that --api-key-env names is not set. Give the variable's name, not the key.");
}
