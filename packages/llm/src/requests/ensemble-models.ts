import { SeedingError } from "@seedpath/core";
import { checkOptions, describe, isRecord } from "@seedpath/core/internal";

/** One message of a conversation. */
export interface ChatMessage {
  role: "system" | "user" | "assistant";
  content: string;
}

/** One member of an ensemble. `generate` makes the call with any client, and must send the seed that it is given. */
export interface EnsembleModel<Reply = string> {
  name: string;
  /** Its share of the requests, relative to the others. The default is 1. */
  weight?: number | undefined;
  /** Its requests' seeds are derived from this. The first model's also seeds the picks. */
  seed?: number | null | undefined;
  generate(messages: ChatMessage[], request: { seed: number | undefined }): Reply | PromiseLike<Reply>;
}

const invalid = (message: string): SeedingError => new SeedingError("invalid-ensemble", message);

function checkModel<Reply>(model: EnsembleModel<Reply>, index: number): EnsembleModel<Reply> {
  if (!isRecord(model) || typeof model.name !== "string" || typeof model.generate !== "function") {
    throw invalid(`Model ${index} of the ensemble needs a name and a generate function.`);
  }
  const { name, weight = 1, seed } = model;
  // An instance of a class has fields of its own; in a literal, another key is a misspelling.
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

/** Checked copies, so that a later change to the caller's list moves no seed. */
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
