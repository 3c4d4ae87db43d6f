import { readField, readText } from "../fields.js";
import { noteFingerprint, type SeededCall } from "../observe.js";
import type { Plan } from "../plan.js";
import { type Policy, unsupported, warnOfOmission } from "../policy.js";

/** Gathers what the AI SDK tells of one call, and reports it once. */
export class Watcher {
  readonly #policy: Policy;
  readonly #modelProvider: string;
  readonly #call: SeededCall;
  readonly #onCall: ((call: SeededCall) => void) | undefined;
  #reported = false;

  constructor(
    policy: Policy,
    { status, seed }: Plan,
    model: { provider: string; modelId: string },
    onCall: ((call: SeededCall) => void) | undefined,
  ) {
    this.#policy = policy;
    this.#modelProvider = model.provider;
    this.#onCall = onCall;
    const known = { provider: policy.provider.id, seed: seed as number | undefined, status, model: model.modelId };
    this.#call = { ...known, fingerprint: undefined, ok: false, replayed: false };
  }

  readModel(model: string | undefined): void {
    this.#call.model = model ?? this.#call.model;
  }

  readBody(body: unknown): void {
    const field = this.#policy.provider.fingerprint_field;
    if (field !== null) this.#call.fingerprint ??= readText(body, field);
  }

  /** A provider that the table does not know may still say that it dropped the seed. */
  readWarnings(warnings: unknown[]): void {
    if (this.#policy.seed === undefined || this.#call.status === "omitted") return;
    if (!warnings.some((warning) => readField(warning, "feature") === "seed")) return;
    this.#call.status = "omitted";
    if (this.#policy.onUnsupported === "error") throw unsupported(this.#modelProvider);
    warnOfOmission(this.#policy, this.#modelProvider);
  }

  end(ok: boolean): void {
    if (this.#reported) return;
    this.#reported = true;
    this.#onCall?.({ ...this.#call, ok });
    noteFingerprint(this.#modelProvider, this.#call, this.#policy.warn);
  }

  /** Runs a step of the call, and reports the call as failed if that throws. */
  async guard<T>(step: () => PromiseLike<T>): Promise<T> {
    try {
      return await step();
    } catch (error) {
      this.end(false);
      throw error;
    }
  }
}
