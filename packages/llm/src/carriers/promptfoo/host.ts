// The part of promptfoo that is used here. Its types are written out, so that building does not need it installed.
import { SeedingError } from "@seedpath/core";
import type { JsonObject } from "../../json/fields.js";

export interface Test {
  id?: unknown;
  vars?: JsonObject;
  metadata?: JsonObject;
}

export interface CallContext {
  prompt?: { config?: JsonObject };
  test?: Test;
  testIdx?: number;
  repeatIndex?: number;
  evaluationId?: string;
  isGrading?: boolean;
}

export interface HostProvider {
  config?: JsonObject;
  callApi(prompt: string, context?: object, options?: object): Promise<JsonObject>;
  getApiUrl?(): string;
  cleanup?(): unknown;
  cleanupAfterEvaluation?(context: { reason: string }): unknown;
}

/** A provider as an entry of `providers` describes it. */
export interface ProviderEntry {
  id: string;
  config: JsonObject;
  env: JsonObject | undefined;
}

/** The settings that a provider inherits from the promptfoo configuration file that names it. */
export interface Surroundings {
  basePath: string;
  env: JsonObject | undefined;
}

interface Host {
  loadApiProvider(id: string, context: Surroundings & { options: Omit<ProviderEntry, "id"> }): Promise<HostProvider>;
}

/** The name is in a variable because the compiler would look for the types of a literal one. */
const PACKAGE: string = "promptfoo";

async function importHost(): Promise<Host> {
  try {
    return await import(PACKAGE);
  } catch (cause) {
    const fix =
      "Install it in the same project as seedpath: a global copy, or one that npx fetched, cannot be imported from here.";
    const message = `The package promptfoo could not be loaded. ${fix} The cause: ${String(cause)}`;
    throw new SeedingError("invalid-options", message, { cause });
  }
}

/** The entry's id is left out of the options, where it would rename the provider. */
export async function loadProvider({ id, ...options }: ProviderEntry, around: Surroundings): Promise<HostProvider> {
  return (await importHost()).loadApiProvider(id, { ...around, options });
}
