// A provider for promptfoo that wraps another one. promptfoo itself is loaded at the first call.
import { DefaultSeedGenerator } from "@seedpath/core";
import { globalSeedToJson } from "@seedpath/core/internal";
import type { JsonObject } from "../../json/fields.js";
import { requestSeed } from "../../requests/request-seed.js";
import { withAbsolutePaths } from "./files.js";
import { type CallContext, type HostProvider, loadProvider } from "./host.js";
import { checkHasNoSeed, seededMembers, warnOfZeroTemperature } from "./seed-config.js";
import { readSettings, type Settings } from "./settings.js";
import { checkPrefix, findSupport, type Support } from "./support.js";
import { sharedIdWatcher, type Task, taskOf } from "./task.js";

function seedOf({ globalSeed, name }: Settings, { id, repetition }: Task, { endpoint }: Support): number {
  const generator = new DefaultSeedGenerator({ globalSeed, taskId: id, repIndex: repetition, record: false });
  return requestSeed(generator, name, { provider: endpoint, perRepetition: repetition !== undefined });
}

/** Gives the provider to call and the prompt config to call it with. Concurrent calls share nothing that is changed. */
async function withSeed(
  { wrapped, around }: Settings,
  support: Support,
  provider: HostProvider,
  promptConfig: JsonObject,
  seed: number,
  isGrading: boolean,
): Promise<[HostProvider, JsonObject]> {
  const { row } = support;
  const merged = { ...provider.config, ...promptConfig };
  checkHasNoSeed(row, merged, wrapped.id);
  if (row.reads === "provider") checkHasNoSeed(row, wrapped.config, wrapped.id);
  const config = row.reads === "prompt" ? merged : wrapped.config;
  // Temperature 0 is what a grader usually wants.
  if (!isGrading) warnOfZeroTemperature(row, config, wrapped.id);
  const members = seededMembers(support, config, seed);
  if (row.reads === "prompt") return [provider, { ...promptConfig, ...members }];
  // These providers hold no connection, so one for each call is cheap and needs no cleanup.
  return [await loadProvider({ ...wrapped, config: { ...config, ...members } }, around), promptConfig];
}

/**
 * A promptfoo provider that wraps another one, and gives each test and repeat its own seed. The seed comes from the
 * test's `metadata.testCaseId` or its vars, and never from its position.
 *
 * @example
 * ```yaml
 * providers:
 *   - id: package:seedpath/llm/promptfoo:SeededProvider
 *     config:
 *       seed: 42
 *       provider: { id: "openai:chat:gpt-4.1", config: { temperature: 0.8 } }
 * ```
 * @throws A `SeedingError` when an option is missing or wrong, or the wrapped provider is not known to send a seed.
 */
export class SeededProvider {
  /** The wrapped provider's config, in which promptfoo looks for settings such as `maxRetries` and `tools`. */
  readonly config: Record<string, unknown>;
  readonly #settings: Settings;
  readonly #watchIds = sharedIdWatcher();
  #loading: Promise<HostProvider> | undefined;

  /** promptfoo calls this with the provider's entry in its configuration. */
  constructor(options: { config?: Record<string, unknown>; env?: Record<string, unknown> }) {
    this.#settings = readSettings(options);
    checkPrefix(this.#settings);
    this.config = this.#settings.wrapped.config;
  }

  /** The wrapped provider's id, after `seedpath:`. */
  id(): string {
    return `seedpath:${this.#settings.wrapped.id}`;
  }

  /** The wrapped provider's response, with the seed and its origin in `metadata.seedpath`. */
  async callApi(prompt: string, context: object = {}, options?: object): Promise<Record<string, unknown>> {
    const settings = this.#settings;
    const call: CallContext = context;
    const task = taskOf(call, settings.around.basePath);
    this.#loading ??= loadProvider(settings.wrapped, settings.around);
    let provider = await this.#loading;
    let config = withAbsolutePaths(call.prompt?.config ?? {}, settings.around.basePath);
    let seed: number | null = null;
    const support = findSupport(settings, provider);
    if (support) {
      this.#watchIds(task, call);
      seed = seedOf(settings, task, support);
      [provider, config] = await withSeed(settings, support, provider, config, seed, call.isGrading === true);
    }
    const response = await provider.callApi(prompt, { ...call, prompt: { ...call.prompt, config } }, options);
    const seedpath = {
      global_seed: globalSeedToJson(settings.globalSeed),
      task_id: task.id,
      rep_index: task.repetition ?? null,
      path: settings.name,
      provider: support?.endpoint.id ?? null,
      seed,
      status: support ? "sent" : "omitted",
    };
    return { ...response, metadata: { ...(response.metadata as JsonObject | undefined), seedpath } };
  }

  /** Lets the wrapped provider close what it opened, such as MCP servers. */
  async cleanup(): Promise<void> {
    // A failure to load has already been reported by the calls.
    const provider = await this.#loading?.catch(() => undefined);
    if (provider?.cleanup) await provider.cleanup();
    else await provider?.cleanupAfterEvaluation?.({ reason: "evaluation-complete" });
  }
}
