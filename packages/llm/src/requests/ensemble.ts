import { DefaultSeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, describe } from "@seedpath/core/internal";
import { PythonRandom } from "@seedpath/random";
import {
  type ChatMessage,
  checkDistinctNames,
  checkModels,
  type EnsembleModel,
  normalised,
  pickByName,
} from "./ensemble-models.js";
import { checkChoice, checkSeedType } from "./policy.js";
import { checkIndex, requestPath } from "./request-seed.js";

/** The options of `LLMEnsemble`. */
export interface EnsembleOptions {
  /**
   * How a model is picked for each request. `in-order`, the default, draws an iteration's picks one after the other
   * from a random stream, as OpenEvolve does. `by-name` derives each pick from the iteration, the sample and the
   * attempt. If you then add a model, each request either keeps its model or moves to the new one.
   */
  picks?: "in-order" | "by-name" | undefined;
}

/** The options of one request to an ensemble. */
export interface GenerateOptions {
  /** A seed to send unchanged, instead of the derived one. */
  seed?: number | undefined;
  /** The index of this reply among several replies to the same prompt, counted from 0. */
  sample?: number | undefined;
  /** The number of earlier tries that gave an unusable answer. The default is 0. */
  attempt?: number | undefined;
}

function message(role: ChatMessage["role"], content: unknown): ChatMessage {
  if (typeof content === "string") return { role, content };
  const fix = "Pass text; a conversation goes to generateWithContext(system, messages).";
  throw new SeedingError("invalid-options", `The ${role} message is ${describe(content)}. ${fix}`);
}

/** Picks one of several models for each request, and gives each iteration its own seed, as OpenEvolve does. */
export class LLMEnsemble<Reply = string> {
  readonly #models: EnsembleModel<Reply>[];
  readonly #weights: number[];
  readonly #picking: "in-order" | "by-name";
  #picks: PythonRandom;
  #iteration: number | undefined;

  constructor(models: readonly EnsembleModel<Reply>[], options: EnsembleOptions = {}) {
    checkOptions(options, ["picks"], "LLMEnsemble (seeds are set on each model)");
    this.#picking = checkChoice(options.picks ?? "in-order", ["in-order", "by-name"], "The option picks");
    this.#models = checkModels(models);
    if (this.#picking === "by-name") checkDistinctNames(this.#models);
    this.#weights = normalised(this.#models.map(({ weight }) => weight as number));
    this.#picks = new PythonRandom(this.#models[0]?.seed);
  }

  /** Starts an iteration. The following picks and seeds depend on its number, and not on any earlier requests. */
  reseed(iteration: number): void {
    this.#iteration = checkIndex(iteration, "iteration");
    const seed = this.#models[0]?.seed;
    if (seed !== undefined) this.#picks = new PythonRandom(`${seed}:${iteration}`);
  }

  /**
   * Returns a copy of the ensemble that is reseeded for an iteration. Unlike `reseed`, it is safe while iterations run
   * concurrently.
   */
  forIteration(iteration: number): LLMEnsemble<Reply> {
    const copy = new LLMEnsemble(this.#models, { picks: this.#picking });
    copy.reseed(iteration);
    return copy;
  }

  /** Picks a model and returns its reply to one user message. */
  async generate(prompt: string, options: GenerateOptions = {}): Promise<Reply> {
    return this.#request([message("user", prompt)], options);
  }

  /** Picks a model and returns its reply to a system message and a conversation. */
  async generateWithContext(
    system: string,
    messages: readonly ChatMessage[],
    options: GenerateOptions = {},
  ): Promise<Reply> {
    if (!Array.isArray(messages)) {
      throw new SeedingError("invalid-options", `The messages are ${describe(messages)}. Pass a list.`);
    }
    return this.#request([message("system", system), ...messages], options);
  }

  /** Asks for `count` replies to one prompt concurrently. A model is picked and a seed is derived for each. */
  async generateSamples(
    prompt: string,
    count: number,
    options: Pick<GenerateOptions, "attempt"> = {},
  ): Promise<Reply[]> {
    checkOptions(options, ["attempt"], "generateSamples");
    const length = checkIndex(count, "number of samples");
    return Promise.all(Array.from({ length }, (_, sample) => this.generate(prompt, { ...options, sample })));
  }

  /** Nothing is awaited before the pick, so picks follow the order of the calls. */
  #request(messages: ChatMessage[], options: GenerateOptions): Reply | PromiseLike<Reply> {
    checkOptions(options, ["seed", "sample", "attempt"], "A request to an ensemble");
    const explicit = checkSeedType(options.seed);
    const path = requestPath("request", options);
    const model = this.#pick(options);
    return model.generate(messages, { seed: explicit ?? this.#seedOf(model, path) });
  }

  #pick(options: GenerateOptions): EnsembleModel<Reply> {
    if (this.#picking === "in-order")
      return this.#picks.choices(this.#models, { weights: this.#weights })[0] as EnsembleModel<Reply>;
    return pickByName(
      this.#models,
      requestPath(this.#iteration === undefined ? "pick" : `pick/${this.#iteration}`, options),
    );
  }

  #seedOf({ seed }: EnsembleModel<Reply>, path: string): number | undefined {
    if (this.#iteration === undefined && path === "request") return seed ?? undefined;
    const generator = new DefaultSeedGenerator({ globalSeed: seed, taskId: this.#iteration ?? "", record: false });
    return generator.deriveSeed(path, { perRepetition: false });
  }
}
