// Reads the provider's entry in a promptfoo configuration.
import { resolve } from "node:path";
import { type GlobalSeed, parseSeed, SeedingError } from "@seedpath/core";
import { checkGlobalSeed, checkOptions, checkPath, describe, isRecord } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";
import type { JsonObject } from "../../json/fields.js";
import { checkChoice, type Policy } from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import { withAbsolutePaths } from "./files.js";
import type { ProviderEntry, Surroundings } from "./host.js";

export interface Settings {
  globalSeed: GlobalSeed;
  name: string;
  endpoint: Provider | undefined;
  onUnsupported: Policy["onUnsupported"];
  wrapped: ProviderEntry;
  around: Surroundings;
}

const OWNER = "SeededProvider's config";
const OPTIONS = ["seed", "provider", "name", "endpoint", "onUnsupported"];

/** Null is refused too, because that is what YAML makes of a `seed:` whose value was forgotten. */
function readSeed(seed: unknown): GlobalSeed {
  if (seed === undefined || seed === null) {
    throw new SeedingError("invalid-options", `${OWNER} needs the option seed, such as seed: 42.`);
  }
  if (typeof seed !== "string") return checkGlobalSeed(seed);
  if (!seed.includes("{{")) return parseSeed(seed);
  const fix = "Set the environment variable that this template refers to.";
  throw new SeedingError("invalid-global-seed", `The seed ${describe(seed)} was not filled in. ${fix}`);
}

function readMapping(value: unknown, name: string): JsonObject | undefined {
  if (value === undefined || isRecord(value)) return value;
  throw new SeedingError("invalid-options", `The wrapped provider's ${name} is ${describe(value)}. Pass a mapping.`);
}

function readWrapped(given: unknown, basePath: string): ProviderEntry {
  const entry = typeof given === "string" ? { id: given } : given;
  if (!isRecord(entry) || typeof entry.id !== "string" || entry.id === "") {
    const fix = "Pass the id of the provider to wrap, or { id, config, env }.";
    throw new SeedingError("invalid-options", `The option provider is ${describe(given)}. ${fix}`);
  }
  const owner = "The wrapped provider (its label, transform, delay and prompts belong next to the outer id)";
  checkOptions(entry, ["id", "config", "env"], owner);
  const config = withAbsolutePaths(readMapping(entry.config, "config") ?? {}, basePath);
  return { id: entry.id, config, env: readMapping(entry.env, "env") };
}

export function readSettings({ config = {}, env }: { config?: JsonObject; env?: JsonObject } = {}): Settings {
  // promptfoo itself adds the configuration's folder to every provider's config.
  const { basePath: folder = "", ...options } = config;
  checkOptions(options, OPTIONS, OWNER);
  const { seed, provider, name = "model", endpoint, onUnsupported = "error" } = options;
  const basePath = resolve(String(folder));
  return {
    globalSeed: readSeed(seed),
    name: checkPath(name),
    endpoint: endpoint === undefined ? undefined : findProvider(endpoint as ProviderRef),
    onUnsupported: checkChoice(onUnsupported, ["error", "warn", "omit"], "The option onUnsupported"),
    wrapped: readWrapped(provider, basePath),
    around: { basePath, env },
  };
}
