// The conformance operations of this package's profiles, as calls to its public API.
import { buildManifest, DefaultSeedGenerator, type GlobalSeed, parseSeed, type Scheme, SeedingError } from "./index.js";

type Tagged = boolean | { float: string } | { integer: string };

interface DeriveInput {
  global_seed: string | Tagged;
  task: string | Tagged;
  repetition: string | Tagged | null;
  path: string | Tagged;
}

export type Call = { on: string } & (
  | { call: "for_task"; task: string; as: string }
  | { call: "for_repetition"; repetition: string; as: string }
  | { call: "child"; name: string; as: string }
  | { call: "derive_seed"; name: string; per_repetition: boolean }
  | { call: "seed_log" }
);

interface RunInput {
  scheme: Scheme;
  global_seed: string | null;
  calls: Call[];
}

export interface RootsAndCalls {
  roots: { as: string; scheme: Scheme; global_seed: string | null; record: boolean }[];
  calls: Call[];
}

type Generators = Map<string, DefaultSeedGenerator>;

/**
 * Some test vectors pass a value of the wrong type on purpose, so the result is cast to whichever type the caller asks
 * for.
 */
function decode<T>(value: string | Tagged, fromText: (text: string) => T): T {
  if (typeof value === "string") return fromText(value);
  if (typeof value === "boolean") return value as T;
  if ("integer" in value) return BigInt(value.integer) as T;
  return new Float64Array(BigUint64Array.of(BigInt(`0x${value.float}`)).buffer)[0] as T;
}

function derive(scheme: Scheme, { global_seed, task, repetition, path }: DeriveInput): string {
  const forTask = new DefaultSeedGenerator({ scheme, globalSeed: decode(global_seed, BigInt) }).forTask(
    decode(task, String),
  );
  const generator = repetition === null ? forTask : forTask.forRepetition(decode(repetition, Number));
  return String(generator.deriveSeed(decode(path, String), { perRepetition: repetition !== null }));
}

function named(generators: Generators, name: string): DefaultSeedGenerator {
  const generator = generators.get(name);
  if (!generator) throw new Error(`No call made a generator named ${name}`);
  return generator;
}

function play(generators: Generators, call: Call): unknown {
  const generator = named(generators, call.on);
  switch (call.call) {
    case "for_task":
      generators.set(call.as, generator.forTask(call.task));
      return null;
    case "for_repetition":
      generators.set(call.as, generator.forRepetition(Number(call.repetition)));
      return null;
    case "child":
      generators.set(call.as, generator.child(call.name));
      return null;
    case "seed_log":
      return Object.fromEntries(Object.entries(generator.seedLog).map(([path, seed]) => [path, String(seed)]));
    case "derive_seed":
      try {
        return generator.deriveSeed(call.name, { perRepetition: call.per_repetition })?.toString() ?? null;
      } catch (error) {
        if (error instanceof SeedingError) return { error: error.code };
        throw error;
      }
  }
}

const decodeGlobalSeed = (text: string | null): GlobalSeed | null => (text === null ? null : parseSeed(text));

function playFrom(root: DefaultSeedGenerator, calls: Call[]): unknown[] {
  const generators: Generators = new Map([["root", root]]);
  return calls.map((call) => play(generators, call));
}

function run({ scheme, global_seed, calls }: RunInput): unknown[] {
  return playFrom(new DefaultSeedGenerator({ scheme, globalSeed: decodeGlobalSeed(global_seed) }), calls);
}

function generatorsAfter({ roots, calls }: RootsAndCalls): Generators {
  const generators: Generators = new Map();
  for (const { as, scheme, global_seed, record } of roots) {
    generators.set(as, new DefaultSeedGenerator({ scheme, globalSeed: decodeGlobalSeed(global_seed), record }));
  }
  for (const call of calls) play(generators, call);
  return generators;
}

/** The part of the `manifest` profile that this package answers. The reader of manifests is in `audit`. */
export const storing = {
  build_manifest(input: RootsAndCalls & { generators: string[] }): string {
    const made = generatorsAfter(input);
    return buildManifest(input.generators.map((name) => named(made, name)));
  },
  save_context: (input: RootsAndCalls & { generator: string }): string =>
    JSON.stringify(named(generatorsAfter(input), input.generator)),
  restore_context({ text, calls }: { text: string; calls: Call[] }): object {
    const root = DefaultSeedGenerator.fromJSON(JSON.parse(text));
    return { saved: JSON.stringify(root), results: playFrom(root, calls) };
  },
};

export const profiles = {
  classic: { derive: (input: DeriveInput): string => derive("classic", input) },
  wide: { derive: (input: DeriveInput): string => derive("wide", input) },
  scoping: { run, parse_seed: ({ text }: { text: string }): string => String(parseSeed(text)) },
};
