// Middleware for the Vercel AI SDK. Only its types are imported.
import { checkOptions } from "@seedpath/core/internal";
import type { LanguageModelMiddleware } from "ai";
import {
  checkCallback,
  checkHasSeed,
  checkPolicy,
  type Policy,
  SEED_OPTIONS,
  type SeedOptions,
} from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import type { SeededCall } from "../observe.js";
import { endpointOf, readsRawChunks } from "./endpoints.js";
import { seedSettings } from "./settings.js";
import { reportDroppedSeed, Watcher } from "./watcher.js";

/** The options of `seedMiddleware`. */
export interface SeedMiddlewareOptions extends SeedOptions {
  /** Every call to the wrapped model carries it, retries included. */
  seed: number | undefined;
  /** The default is the endpoint that `model.provider` names, or else `openai-compatible`. */
  provider?: ProviderRef | undefined;
  /** Called for each call, when its reply has ended. */
  onCall?: ((call: SeededCall) => void) | undefined;
}

type Hook = Parameters<NonNullable<LanguageModelMiddleware["wrapStream"]>>[0];
type Parts = Awaited<ReturnType<Hook["doStream"]>>["stream"];

function prepare(
  options: SeedMiddlewareOptions,
  { model, params: given }: Hook,
): { params: Hook["params"]; watcher: Watcher; wantsRaw: boolean } {
  const { row, seedFields, isDropped } = endpointOf(model.provider, options.provider);
  const checked = checkPolicy(row, options.seed, options);
  if (isDropped && checked.seed !== undefined) reportDroppedSeed(checked, model.provider);
  const policy: Policy = isDropped
    ? { ...checked, provider: { ...row, wire_field: null }, onUnsupported: "omit" }
    : checked;
  const { params, plan } = seedSettings(policy, given, model);
  return {
    params,
    watcher: new Watcher(policy, seedFields, plan, model, options.onCall),
    wantsRaw: readsRawChunks(model.provider, row),
  };
}

function watchParts(parts: Parts, watcher: Watcher, passRaw: boolean): Parts {
  const source = parts.getReader();
  return new ReadableStream({
    pull: (controller) =>
      watcher.guard(async () => {
        let { value: part } = await source.read();
        for (; part?.type === "raw"; { value: part } = await source.read()) {
          watcher.readBody(part.rawValue);
          if (passRaw) break;
        }
        if (part?.type === "stream-start") watcher.readWarnings(part.warnings);
        if (part?.type === "response-metadata") watcher.readModel(part.modelId);
        if (!part || part.type === "error") watcher.end(false);
        if (part?.type === "finish") watcher.finish(part.finishReason);
        if (part) controller.enqueue(part);
        else controller.close();
      }),
    cancel(reason) {
      watcher.end(false);
      return source.cancel(reason);
    },
  });
}

/** For `wrapLanguageModel`: gives each call the seed, and refuses a model for which the AI SDK would drop it. */
export function seedMiddleware(options: SeedMiddlewareOptions): LanguageModelMiddleware {
  checkOptions(options, ["seed", "provider", "onCall", ...SEED_OPTIONS], "seedMiddleware");
  checkHasSeed(options, "seedMiddleware");
  checkCallback(options.onCall, "onCall");
  // Until the model is known, the widest range of the table stands in for its own.
  checkPolicy(findProvider(options.provider ?? "openai-chat"), options.seed, options);
  return {
    specificationVersion: "v3",
    async wrapGenerate(hook) {
      const { params, watcher } = prepare(options, hook);
      return watcher.guard(async () => {
        const result = await hook.model.doGenerate(params);
        watcher.readModel(result.response?.modelId);
        watcher.readBody(result.response?.body);
        watcher.readRequest(result.request?.body);
        watcher.readWarnings(result.warnings);
        watcher.finish(result.finishReason);
        return result;
      });
    },
    async wrapStream(hook) {
      const { params, watcher, wantsRaw } = prepare(options, hook);
      const result = await watcher.guard(async () => {
        const started = await hook.model.doStream(wantsRaw ? { ...params, includeRawChunks: true } : params);
        try {
          watcher.readRequest(started.request?.body);
        } catch (error) {
          await started.stream.cancel(error);
          throw error;
        }
        return started;
      });
      return { ...result, stream: watchParts(result.stream, watcher, params.includeRawChunks === true) };
    },
  };
}
