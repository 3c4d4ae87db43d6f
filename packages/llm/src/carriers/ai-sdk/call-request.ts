// Presents the settings of an AI SDK call as a request. The AI SDK's gateway sends these settings unchanged, so the
// gateway's protocol record describes them.
import type { WireProtocol } from "@seedpath/spec/types/protocols";
import type { Provider } from "@seedpath/spec/types/providers";
import { toBase64 } from "../../json/bytes.js";
import { findProtocol } from "../../protocols/protocols.js";
import { isOurHeader } from "../../requests/call-place.js";
import { headersByName } from "../fetch/outgoing.js";
import type { CallRequest } from "../seeder.js";

interface Settings {
  headers?: Record<string, string | undefined> | undefined;
  seed?: number | undefined;
  temperature?: number | undefined;
}

export const settingsProtocol = (): WireProtocol => findProtocol("ai-sdk-gateway") as WireProtocol;

/**
 * This replacer reads the value from its parent object, because JSON.stringify has already turned a Buffer into a list
 * of numbers by the time that it calls a replacer.
 */
function filesAsText(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const original = this[key];
  return original instanceof Uint8Array ? toBase64(original) : value;
}

export const settingsAsJson = (value: object): string => JSON.stringify(value, filesAsText);

export function requestOf(provider: Provider, modelId: string, settings: Settings): CallRequest {
  const carriesSeed = provider.wire_field !== null;
  return {
    provider,
    protocol: settingsProtocol(),
    text: () => settingsAsJson({ ...settings, abortSignal: undefined, includeRawChunks: undefined }),
    target: () => ({ path: modelId, query: {}, headers: {} }),
    headers: () => headersByName(settings.headers),
    seedField: carriesSeed ? "seed" : null,
    ownSeed: carriesSeed ? settings.seed : undefined,
    isSampled: settings.temperature !== 0,
    isKnown: true,
  };
}

export function withoutOurHeaders<S extends Settings>(settings: S): S {
  const others = Object.entries(settings.headers ?? {}).filter(([name]) => !isOurHeader(name));
  return settings.headers ? { ...settings, headers: Object.fromEntries(others) } : settings;
}
