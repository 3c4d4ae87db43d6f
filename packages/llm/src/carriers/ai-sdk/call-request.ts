// The settings of an AI SDK call, as a request. Its gateway sends them as they are, so that protocol's record reads them.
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

/** It looks at the holder, because a Buffer has already turned itself into a list of numbers when a replacer sees it. */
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
