import { SeedingError } from "@seedpath/core";
import { checkOptions, describe, isIndex } from "@seedpath/core/internal";
import type { Provider } from "@seedpath/spec/types/providers";
import { checkCallback } from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import { checkBaseUrl } from "../base-url.js";
import { type Dialect, dialectOf } from "./request.js";
import { type Masks, masksFor } from "./secrets.js";

/** The options of `probe`. */
export interface ProbeOptions {
  provider: ProviderRef;
  /** The base URL that you would give this provider's SDK. There is no default. */
  baseUrl: string;
  model: string;
  /** The API key. It is sent only to `baseUrl`, and never appears in the report or in errors. */
  apiKey?: string | undefined;
  /** The most tokens that each reply may have. The default is 128. */
  maxTokens?: number | undefined;
  /** The time limit of each request, in milliseconds. The default is 60,000. */
  timeoutMs?: number | undefined;
  signal?: AbortSignal | undefined;
  /** Called before each request, with its number from 1. */
  onRequest?: ((count: number) => void) | undefined;
}

export interface Target extends Pick<ProbeOptions, "model" | "apiKey" | "signal" | "onRequest"> {
  provider: Provider;
  dialect: Dialect;
  masks: Masks;
  url: URL;
  maxTokens: number;
  timeoutMs: number;
}

const OPTIONS = ["provider", "baseUrl", "model", "apiKey", "maxTokens", "timeoutMs", "signal", "onRequest"];

const invalid = (message: string): SeedingError => new SeedingError("invalid-options", message);

function checkLimit(value: unknown, name: string): number {
  if (isIndex(value) && value > 0 && value < 2 ** 31) return value;
  throw invalid(`The option ${name} is ${describe(value)}. Pass an integer from 1 to 2^31 - 1.`);
}

/** Checked here, because fetch would quote a bad header value in its error. */
function checkKey(key: unknown): string | undefined {
  if (key === undefined) return undefined;
  if (typeof key === "string" && /^[!-~]*$/.test(key.trim())) return key.trim() || undefined;
  throw invalid("The API key must be ASCII text without spaces or line breaks.");
}

export function checkTarget(options: ProbeOptions): Target {
  checkOptions(options, OPTIONS, "probe");
  const { model, maxTokens = 128, timeoutMs = 60_000, signal, onRequest } = options;
  const provider = findProvider(options.provider);
  const dialect = dialectOf(provider);
  if (typeof model !== "string" || model === "") throw invalid(`The model is ${describe(model)}. Pass its name.`);
  checkCallback(onRequest, "onRequest");
  const url = checkBaseUrl(options.baseUrl);
  const apiKey = checkKey(options.apiKey);
  const masks = masksFor(url, apiKey);
  url.pathname = url.pathname.replace(/\/$/, "") + dialect.path(model);
  const limits = { maxTokens: checkLimit(maxTokens, "maxTokens"), timeoutMs: checkLimit(timeoutMs, "timeoutMs") };
  return { provider, dialect, masks, url, model, apiKey, signal, onRequest, ...limits };
}
