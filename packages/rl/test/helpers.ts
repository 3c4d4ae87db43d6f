import { DefaultSeedGenerator } from "@seedpath/core";
import { defaultRng } from "@seedpath/random";
import { expect } from "vitest";

export const seedsFor = (globalSeed, repetition = 0) =>
  new DefaultSeedGenerator({ globalSeed }).forTask("t").forRepetition(repetition);

export const named = (name = "train", globalSeed = 42) => ({ seeds: seedsFor(globalSeed), name });

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function expectRefusal(code, call, message = "") {
  expect(call).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
}

/** Ecole-style dynamics that draw at every reset and step. The action "stop" ends the episode. */
export function drawingDynamics() {
  return {
    createModel: () => ({}),
    setDynamicsRandomState: (model, rng) => Object.assign(model, { rng }),
    resetDynamics: ({ rng }) => ({ done: false, observation: rng.nextUint32() }),
    stepDynamics: ({ rng }, action) => ({ done: action === "stop", observation: rng.nextUint32() }),
  };
}

/** The same in Gymnasium's style. */
export function drawingGym() {
  let rng = defaultRng();
  return {
    reset({ seed }) {
      rng = defaultRng(seed);
      return { observation: rng.random() };
    },
    step: (action) => ({ observation: rng.random(), reward: 1, terminated: action === "stop", truncated: false }),
  };
}

/** Makes the methods answer after a turn of the event loop. */
export function delayed(object, ...methods) {
  for (const method of methods) {
    const original = object[method];
    object[method] = (...args) => new Promise(setImmediate).then(() => original(...args));
  }
  return object;
}

/** Makes one call of the method, counted from 1, fail after it has done its work. */
export function failingAt(failingCall, object, method) {
  const original = object[method];
  let calls = 0;
  object[method] = (...args) => {
    const result = original(...args);
    if (++calls === failingCall) throw new Error("out of memory");
    return result;
  };
  return object;
}
