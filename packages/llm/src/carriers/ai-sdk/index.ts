// Middleware for the Vercel AI SDK. Only its types are imported.
import { checkOptions } from "@seedpath/core/internal";
import type { LanguageModelMiddleware } from "ai";
import { checkCallback, checkPolicy, type Policy, SEED_OPTIONS, type SeedOptions } from "../../requests/policy.js";
import { findProvider, type ProviderRef } from "../../requests/providers.js";
import { fixedSeeder } from "../fixed-seeder.js";
import type { SeededCall } from "../observe.js";
import { RUN_OPTIONS, type RunOptions, runPolicy, seedsWholeRun } from "../run-options.js";
import { runSeeder } from "../run-seeder.js";
import { type Seeder, unsent } from "../seeder.js";
import { requestOf, withoutOurHeaders } from "./call-request.js";
import { endpointOf, readsRawChunks } from "./endpoints.js";
import { seedSettings } from "./settings.js";
import { reportDroppedSeed, Watcher } from "./watcher.js";

/** The options of `seedMiddleware` for one seed. */
export interface SeedMiddlewareOptions extends SeedOptions {
  /** The seed that every call to the wrapped model is sent with, retries included. */
  seed: number | undefined;
  /** The default is the endpoint that `model.provider` names, or else `openai-compatible`. */
  provider?: ProviderRef | undefined;
  /** Called for each call, when its reply has ended. */
  onCall?: ((call: SeededCall) => void) | undefined;
}

/** The options of `seedMiddleware` for a whole run. */
export interface RunMiddlewareOptions extends RunOptions, Omit<SeedMiddlewareOptions, "seed"> {}

type Options = SeedMiddlewareOptions | RunMiddlewareOptions;
type Hook = Parameters<NonNullable<LanguageModelMiddleware["wrapStream"]>>[0];
type Parts = Awaited<ReturnType<Hook["doStream"]>>["stream"];

function prepare(
  options: Options,
  seeder: Seeder,
  { model, params: given }: Hook,
): { params: Hook["params"]; watcher: Watcher; wantsRaw: boolean } {
  const { row, seedFields, isDropped } = endpointOf(model.provider, options.provider);
  const ticket = seeder.begin(requestOf(row, model.modelId, given));
  try {
    const replacesOwnSeed = "onOwnSeed" in options && options.onOwnSeed === "replace";
    const checked = { ...checkPolicy(row, ticket.seed, options), replacesOwnSeed };
    if (isDropped && checked.seed !== undefined) reportDroppedSeed(checked, model.provider);
    const policy: Policy = isDropped
      ? { ...checked, provider: { ...row, wire_field: null }, onUnsupported: "omit" }
      : checked;
    const { params, plan } = seedSettings(policy, seeder.isPerCall ? withoutOurHeaders(given) : given, model);
    const listeners = { ticket, onCall: options.onCall, wantsDigest: seeder.wantsReplyDigest };
    return {
      params,
      watcher: new Watcher(policy, seedFields, plan, model, listeners),
      wantsRaw: readsRawChunks(model.provider, row),
    };
  } catch (error) {
    ticket.end(unsent(row.id));
    throw error;
  }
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
        if (part) watcher.readContent(part);
        if (part?.type === "stream-start") watcher.readWarnings(part.warnings);
        if (part?.type === "response-metadata") watcher.readModel(part.modelId);
        if (!part || part.type === "error") watcher.end(false, !part);
        if (part?.type === "finish") watcher.finish(part.finishReason);
        if (part) controller.enqueue(part);
        else controller.close();
      }),
    cancel(reason) {
      watcher.end(false, true);
      return source.cancel(reason);
    },
  });
}

/**
 * For `wrapLanguageModel`: seeds each call, and refuses a model for which the AI SDK would drop the seed. It cannot
 * record. To seed and record, give the provider a `seededFetch` instead.
 *
 * @example
 * ```ts
 * const model = wrapLanguageModel({ model: openai.chat("gpt-4.1"), middleware: seedMiddleware({ seeds: run, name: "agent" }) });
 * ```
 * @throws A `SeedingError` for a wrong option, or when the named provider cannot take a seed.
 */
export function seedMiddleware(options: SeedMiddlewareOptions | RunMiddlewareOptions): LanguageModelMiddleware {
  checkOptions(options, ["seed", ...RUN_OPTIONS, "provider", "onCall", ...SEED_OPTIONS], "seedMiddleware");
  const run = seedsWholeRun(options, "seedMiddleware") ? options : undefined;
  checkCallback(options.onCall, "onCall");
  // The model is not known yet, so the seed is checked against the widest range in the table for now.
  const provider = findProvider(options.provider ?? "openai-chat");
  const seeder = run
    ? runSeeder(run, runPolicy(provider, run).warn)
    : fixedSeeder(checkPolicy(provider, options.seed, options), undefined, false);
  return {
    specificationVersion: "v3",
    async wrapGenerate(hook) {
      const { params, watcher } = prepare(options, seeder, hook);
      return watcher.guard(async () => {
        const result = await hook.model.doGenerate(params);
        watcher.readModel(result.response?.modelId);
        watcher.readBody(result.response?.body);
        watcher.readRequest(result.request?.body);
        watcher.readWarnings(result.warnings);
        watcher.readContent(result);
        watcher.finish(result.finishReason);
        return result;
      });
    },
    async wrapStream(hook) {
      const { params, watcher, wantsRaw } = prepare(options, seeder, hook);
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
