// Runs inside each runtime under test, so it is plain JavaScript with no host's imports.
import { profiles as core } from "@seedpath/core/operations";
import { defaultRng } from "@seedpath/random";
import { profiles as random } from "@seedpath/random/operations";
import { profiles as select } from "@seedpath/select/operations";
import { answer } from "@seedpath/spec/answer";
import { wasmKernel } from "../../packages/random/dist/numpy/kernel-wasm.js";

export const profiles = { ...core, ...random, ...select };

/** Takes and gives JSON text, which carries lone surrogates safely between processes. */
export async function answerAll(requestsJson) {
  const answers = {};
  for (const { id, profile, op, input } of JSON.parse(requestsJson))
    answers[id] = await answer(profiles[profile], op, input);
  const hasFreshEntropy = new Set([defaultRng().entropy, defaultRng().entropy]).size === 2;
  return JSON.stringify({ answers, hasFreshEntropy, usesWebAssembly: wasmKernel() !== undefined });
}
