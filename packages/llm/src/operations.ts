// The conformance operations of this package's profiles, as calls to its public API.
import { DefaultSeedGenerator, parseSeed, type Scheme } from "@seedpath/core";
import { calls } from "./call-operations.js";
import { type ApplyInput, decodeFloat, decodeSeed } from "./case-inputs.js";
import { applySeed, defineProvider, LLMEnsemble, type ProviderRef, requestSeed, seedParams } from "./index.js";
import { recordings } from "./recording-operations.js";

interface RangeInput {
  min: string;
  max: string;
  reserved: string[];
}

interface RequestInput extends Record<"task" | "name" | "turn" | "sample" | "attempt", string> {
  scheme: Scheme;
  global_seed: string | null;
  repetition: string | null;
  range: RangeInput | null;
}

type Call = { on: string } & (
  | { call: "reseed"; iteration: string }
  | { call: "for_iteration"; iteration: string; as: string }
  | { call: "generate"; seed: string | null; sample: string; attempt: string }
  | { call: "generate_samples"; count: string; attempt: string }
);

interface EnsembleInput {
  models: { weight: string; seed: string | null }[];
  calls: Call[];
}

function withRange({ min, max, reserved }: RangeInput): ProviderRef {
  const bound = (text: string): number | string => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
  // A provider's reserved values are safe integers. No seed is beyond them, so the others are never usable anyway.
  const safe = reserved.map(Number).filter(Number.isSafeInteger);
  return defineProvider("openai-compatible", { min: bound(min), max: bound(max), reserved: safe });
}

function fit(seed: string, provider: ProviderRef): string {
  class Fixed extends DefaultSeedGenerator<number> {
    protected override computeSeed(): number {
      return Number(seed);
    }
  }
  return String(requestSeed(new Fixed({ globalSeed: 0, taskId: "t", repIndex: 0 }), "request", { provider }));
}

function request(input: RequestInput): unknown {
  const generator = new DefaultSeedGenerator({
    scheme: input.scheme,
    globalSeed: input.global_seed === null ? null : parseSeed(input.global_seed),
    taskId: input.task,
    repIndex: Number(input.repetition),
  });
  const seed = requestSeed(generator, input.name, {
    turn: Number(input.turn),
    sample: Number(input.sample),
    attempt: Number(input.attempt),
    provider: input.range ? withRange(input.range) : undefined,
    perRepetition: input.repetition !== null,
  });
  return seed === undefined ? null : { path: Object.keys(generator.seedLog)[0], seed: String(seed) };
}

function play(ensembles: Map<string, LLMEnsemble<unknown>>, call: Call): unknown {
  const on = ensembles.get(call.on);
  if (!on) throw new Error(`No call made an ensemble named ${call.on}`);
  switch (call.call) {
    case "reseed":
      on.reseed(Number(call.iteration));
      return null;
    case "for_iteration":
      ensembles.set(call.as, on.forIteration(Number(call.iteration)));
      return null;
    case "generate":
      return on.generate("", {
        seed: decodeSeed(call.seed),
        sample: Number(call.sample),
        attempt: Number(call.attempt),
      });
    case "generate_samples":
      return on.generateSamples("", Number(call.count), { attempt: Number(call.attempt) });
  }
}

async function ensemble({ models, calls }: EnsembleInput): Promise<unknown[]> {
  const root = new LLMEnsemble<unknown>(
    models.map((model, index) => ({
      name: String(index),
      weight: decodeFloat(model.weight),
      seed: decodeSeed(model.seed),
      generate: (_messages, { seed }) => ({ model: String(index), seed: seed?.toString() ?? null }),
    })),
  );
  const ensembles = new Map([["root", root]]);
  const results: unknown[] = [];
  for (const call of calls) results.push(await play(ensembles, call));
  return results;
}

const requestSeeds = {
  request_seed: request,
  fit_seed: ({ seed, range }: { seed: string; range: RangeInput }): string => fit(seed, withRange(range)),
};

export const profiles = {
  "request-seeds": requestSeeds,
  requests: { ...requestSeeds, ensemble },
  recordings,
  calls,
  providers: {
    apply_seed: ({ provider, body, seed, on_unsupported }: ApplyInput): unknown =>
      applySeed(provider, body, decodeSeed(seed), { onUnsupported: on_unsupported, onWarning() {} }),
    seed_params: ({ provider, seed, on_unsupported }: ApplyInput): unknown =>
      seedParams(provider, decodeSeed(seed), { onUnsupported: on_unsupported }),
    fit_seed: ({ seed, provider }: { seed: string; provider: ProviderRef }): string => fit(seed, provider),
  },
};
