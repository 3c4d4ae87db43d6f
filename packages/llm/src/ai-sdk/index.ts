// Middleware for the Vercel AI SDK. Only its types are imported.
import { checkOptions } from "@seedpath/core/internal";
import type { LanguageModelMiddleware } from "ai";
import { withField } from "../fields.js";
import type { SeededCall } from "../observe.js";
import { planSeed } from "../plan.js";
import { checkCallback, checkHasSeed, checkPolicy, SEED_OPTIONS, type SeedOptions } from "../policy.js";
import { findProvider, type ProviderRef } from "../providers.js";
import { endpointOf } from "./endpoints.js";
import { Watcher } from "./watcher.js";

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

function prepare(options: SeedMiddlewareOptions, { model, params }: Hook): [Hook["params"], Watcher] {
  const policy = checkPolicy(endpointOf(model.provider, options.provider), options.seed, options);
  const plan = planSeed(policy, params);
  const seeded = plan.writes.reduce<unknown>((copy, [field, value]) => withField(copy, field, value), params);
  return [seeded as Hook["params"], new Watcher(policy, plan, model, options.onCall)];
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
        if (!part || part.type === "error" || part.type === "finish") watcher.end(part?.type === "finish");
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
      const [params, watcher] = prepare(options, hook);
      return watcher.guard(async () => {
        const result = await hook.model.doGenerate(params);
        watcher.readModel(result.response?.modelId);
        watcher.readBody(result.response?.body);
        watcher.readWarnings(result.warnings);
        watcher.end(true);
        return result;
      });
    },
    async wrapStream(hook) {
      const [params, watcher] = prepare(options, hook);
      // Only the raw chunks hold the fingerprint.
      const result = await watcher.guard(() => hook.model.doStream({ ...params, includeRawChunks: true }));
      return { ...result, stream: watchParts(result.stream, watcher, params.includeRawChunks === true) };
    },
  };
}
