import { SeedingError } from "@seedpath/core";
import { checkOptions, checkWellFormed, describe, isRecord } from "@seedpath/core/internal";
import { entryOf, firstOf, freshSeed, rankerOf } from "@seedpath/select/internal";

/** One message of a conversation. */
export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

/** One member of an ensemble. `generate` makes the call with any client, and must send the seed that it is given. */
export interface EnsembleModel<Reply = string> {
  name: string;
  /** The model's share of the requests, relative to the other models. The default is 1. */
  weight?: number | undefined;
  /**
   * The seeds of this model's requests are derived from this seed. The first model's seed also decides which model is
   * picked for each request, unless `picks` is `by-name`.
   */
  seed?: number | null | undefined;
  generate(messages: ChatMessage[], request: { seed: number | undefined }): Reply | PromiseLike<Reply>;
}

const invalid = (message: string): SeedingError => new SeedingError("invalid-ensemble", message);

function checkModel<Reply>(model: EnsembleModel<Reply>, index: number): EnsembleModel<Reply> {
  if (!isRecord(model) || typeof model.name !== "string" || typeof model.generate !== "function") {
    throw invalid(`Model ${index} of the ensemble needs a name and a generate function.`);
  }
  const { name, weight = 1, seed } = model;
  // Only object literals are checked for unknown keys, which there are likely typos. An instance of a class may have
  // fields of its own.
  if (model.constructor?.name === "Object") {
    checkOptions(model, ["name", "weight", "seed", "generate"], `The model ${describe(name)}`);
  }
  if (!Number.isFinite(weight) || weight < 0) {
    throw invalid(`The weight of ${describe(name)} is ${describe(weight)}. Pass a finite number from 0 up.`);
  }
  if (!Number.isSafeInteger(seed ?? 0)) {
    throw invalid(`The seed of ${describe(name)} is ${describe(seed)}. Pass a safe integer.`);
  }
  return { name, weight, seed: seed ?? undefined, generate: model.generate.bind(model) };
}

/** Checks the models and copies them, so that a later change to the caller's list does not change any seed. */
export function checkModels<Reply>(models: readonly EnsembleModel<Reply>[]): EnsembleModel<Reply>[] {
  if (!Array.isArray(models)) throw invalid(`LLMEnsemble takes a list of models, not ${describe(models)}.`);
  const checked = Array.from(models, checkModel<Reply>);
  if (checked.some(({ weight }) => weight)) return checked;
  throw invalid("An ensemble needs at least one model with a weight above 0.");
}

export function normalised(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight);
  if (Number.isFinite(total)) return weights.map((weight) => weight / total);
  const largest = Math.max(...weights);
  return normalised(weights.map((weight) => weight / largest));
}

export function checkDistinctNames(models: EnsembleModel<unknown>[]): void {
  const names = models.map(({ name }) => checkWellFormed(name, "model's name"));
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated !== undefined)
    throw invalid(`Two models are named ${describe(repeated)}. With picks by name, each model needs a different name.`);
}

/**
 * Each model's rank comes from its own seed, so adding a model, even at the front of the list, does not change the
 * ranks of models that have seeds.
 */
export function pickByName<Reply>(models: EnsembleModel<Reply>[], name: string): EnsembleModel<Reply> {
  const borrowed = models.find(({ seed }) => seed !== undefined)?.seed ?? freshSeed();
  return firstOf(
    models.map((model) => entryOf(model, model.name, rankerOf(model.seed ?? borrowed, name)(model.name), model.weight)),
  );
}
