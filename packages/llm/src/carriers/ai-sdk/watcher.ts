import { SeedingError } from "@seedpath/core";
import { isRecord } from "@seedpath/core/internal";
import { parseJson, readField, readText } from "../../json/fields.js";
import { findProtocol } from "../../protocols/protocols.js";
import { addEvent, type Channels } from "../../protocols/said.js";
import type { Plan } from "../../requests/plan.js";
import type { Policy } from "../../requests/policy.js";
import { noteFingerprint, type SeededCall } from "../observe.js";
import type { Ticket } from "../seeder.js";
import { settingsAsJson, settingsProtocol } from "./call-request.js";

/** The AI SDK's own names for a reply that ended well. */
const FINISHED = ["stop", "length", "content-filter", "tool-calls"];

/** Throws or warns, as the policy says, because this client does not send the seed to its endpoint. */
export function reportDroppedSeed({ onUnsupported, warn, provider }: Policy, clientName: string): void {
  const cause = `The AI SDK's ${clientName} does not put the seed in a field that ${provider.id} reads`;
  if (onUnsupported === "warn") warn({ code: "seed-omitted", message: `${cause}.` });
  if (onUnsupported !== "error") return;
  const fix = 'Give the client a seededFetch instead, or pass { onUnsupported: "warn" } or "omit".';
  throw new SeedingError("seed-unsupported", `${cause}, so its replies would not repeat. ${fix}`);
}

interface Listeners {
  ticket: Ticket;
  onCall: ((call: SeededCall) => void) | undefined;
  wantsDigest: boolean;
}

/** Collects what the AI SDK says about one call, and reports the call once. */
export class Watcher {
  readonly #policy: Policy;
  readonly #seedFields: string[];
  readonly #clientName: string;
  readonly #call: SeededCall;
  readonly #listeners: Listeners;
  readonly #channels: Channels | undefined;
  #reported = false;

  constructor(
    policy: Policy,
    seedFields: string[],
    { status, seed }: Plan,
    model: { provider: string; modelId: string },
    listeners: Listeners,
  ) {
    this.#policy = policy;
    this.#seedFields = seedFields;
    this.#clientName = model.provider;
    this.#listeners = listeners;
    this.#channels = listeners.wantsDigest ? new Map() : undefined;
    const known = { provider: policy.provider.id, seed: seed as number | undefined, status, model: model.modelId };
    this.#call = { ...known, fingerprint: undefined, ok: false, replayed: false };
  }

  readModel(model: string | undefined): void {
    this.#call.model = model ?? this.#call.model;
  }

  /** Takes a whole result, or a part of a stream. */
  readContent(event: object): void {
    if (!this.#channels) return;
    const { reply } = settingsProtocol();
    const said = Object.fromEntries(reply.said.map((field) => [field, readField(event, field)]));
    addEvent(this.#channels, reply, JSON.parse(settingsAsJson(said)));
  }

  readBody(body: unknown): void {
    const field = this.#policy.provider.fingerprint_field;
    if (field !== null) this.#call.fingerprint ??= readText(body, field);
  }

  /**
   * The status comes from the body that the client really sent, whatever was planned. Some clients do not expose that
   * body.
   */
  readRequest(sent: unknown): void {
    const body = typeof sent === "string" ? parseJson(sent) : sent;
    if (!this.#isSeeded || !isRecord(body)) return;
    if (this.#takeSeedFrom(body)) this.#checkRequired(body);
    else this.#dropped();
  }

  /** A gateway that took the seed may still say that it dropped it. Clients name the setting in several ways. */
  readWarnings(warnings: unknown[]): void {
    const namesSeed = (warning: unknown): boolean =>
      ["feature", "setting", "details"].some((field) => readField(warning, field) === "seed");
    if (this.#isSeeded && warnings.some(namesSeed)) this.#dropped();
  }

  /**
   * Clients report every finish reason that they do not know as `other`, failures included. For those, the raw reason
   * is looked up in the protocol's record.
   */
  finish(reason: unknown): void {
    const unified = readField(reason, "unified") ?? reason;
    const finished: unknown[] = findProtocol(this.#policy.provider.protocol)?.reply.finished ?? [];
    this.end(FINISHED.includes(unified as string) || finished.includes(readField(reason, "raw")), unified !== "error");
  }

  /** `isQuiet` says that the client sees no error, even if the call has failed. */
  end(ok: boolean, isQuiet = false): void {
    if (this.#reported) return;
    this.#reported = true;
    this.#listeners.ticket.end({ ...this.#call, ok, said: this.#channels, failsQuietly: !ok && isQuiet });
    this.#listeners.onCall?.({ ...this.#call, ok });
    noteFingerprint(this.#clientName, this.#call, this.#policy.warn);
  }

  /** Runs a step of the call, and reports the call as failed if that throws. */
  async guard<T>(step: () => PromiseLike<T>): Promise<T> {
    try {
      return await step();
    } catch (error) {
      const body = readField(error, "requestBodyValues");
      if (this.#isSeeded && isRecord(body)) this.#takeSeedFrom(body);
      this.end(false);
      throw error;
    }
  }

  get #isSeeded(): boolean {
    return this.#call.status === "sent" || this.#call.status === "kept";
  }

  /**
   * Reads the seed from the body that was sent, since a model's own settings may have replaced ours. It returns false
   * if the body has no seed.
   */
  #takeSeedFrom(body: object): boolean {
    const seed = this.#seedFields.map((field) => readField(body, field)).find((value) => typeof value === "number");
    if (seed === undefined) this.#call.status = this.#policy.seed === undefined ? "unseeded" : "omitted";
    else if (seed !== this.#call.seed) Object.assign(this.#call, { status: "kept", seed });
    return seed !== undefined;
  }

  #checkRequired(body: object): void {
    const { provider, seed, warn } = this.#policy;
    for (const [field, value] of Object.entries(provider.requires)) {
      if (seed === undefined || readField(body, field) !== undefined) continue;
      const cause = `The call went out without ${field}, so ${provider.id} may drop its seed.`;
      warn({
        code: "seed-omitted",
        message: `${cause} Set it to ${value} in the model's settings, or use seededFetch.`,
      });
    }
  }

  #dropped(): void {
    this.#call.status = this.#policy.seed === undefined ? "unseeded" : "omitted";
    if (this.#policy.seed !== undefined) reportDroppedSeed(this.#policy, this.#clientName);
  }
}
