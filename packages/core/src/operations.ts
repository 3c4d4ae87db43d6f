// The conformance operations of this package's profiles, as calls to its public API.
import { DefaultSeedGenerator, parseSeed, type Scheme, SeedingError } from "./index.js";

type Tagged = boolean | { float: string } | { integer: string };

interface DeriveInput {
  global_seed: string | Tagged;
  task: string | Tagged;
  repetition: string | Tagged | null;
  path: string | Tagged;
}

type Call = { on: string } & (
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

/** Cases hand over values of the wrong type on purpose, so the result claims whichever type is asked for. */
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

function play(generators: Map<string, DefaultSeedGenerator>, call: Call): unknown {
  const generator = generators.get(call.on);
  if (!generator) throw new Error(`No call made a generator named ${call.on}`);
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

function run({ scheme, global_seed, calls }: RunInput): unknown[] {
  const globalSeed = global_seed === null ? null : parseSeed(global_seed);
  const generators = new Map<string, DefaultSeedGenerator>([
    ["root", new DefaultSeedGenerator({ scheme, globalSeed })],
  ]);
  return calls.map((call) => play(generators, call));
}

export const profiles = {
  classic: { derive: (input: DeriveInput): string => derive("classic", input) },
  wide: { derive: (input: DeriveInput): string => derive("wide", input) },
  scoping: { run, parse_seed: ({ text }: { text: string }): string => String(parseSeed(text)) },
};
