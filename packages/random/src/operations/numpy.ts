import { defaultRng, Rng, SeedSequence } from "../index.js";
import { TAIL_START } from "../numpy/samplers/normal.js";
import {
  type Call,
  float,
  floatBits,
  type Handlers,
  integer,
  optional,
  play,
  population,
  sharedCalls,
  shuffled,
  text,
} from "./calls.js";

interface Seeded {
  seed: string | string[];
  spawn_key?: string[];
}

type Position = Record<"state" | "inc" | "has_uint32" | "uinteger", string>;

export type NumpyStart = Seeded | { state: Position };

export type NumpyFields = Record<"steps" | "count" | "low", string> &
  Partial<Record<"follow" | "size" | "high" | "loc" | "scale", string>> &
  Partial<Record<"endpoint" | "replace" | "shuffle", boolean>> & { p?: string[] };

function sequenceOf({ seed, spawn_key = [] }: Seeded): SeedSequence {
  const parts = (texts: string[]): number[] => texts.map((part) => integer(part));
  return new SeedSequence(typeof seed === "string" ? integer(seed) : parts(seed), { spawnKey: parts(spawn_key) });
}

function atPosition({ state, inc, has_uint32, uinteger }: Position): Rng {
  const spare = { has_uint32: Number(has_uint32) as 0 | 1, uinteger: Number(uinteger) };
  return Rng.fromJSON({ format: 1, kind: "pcg64", state, inc, ...spare, seed_sequence: null });
}

/** No options at all where the call has none, so that the methods' short paths are tested too. */
function options({ size, endpoint }: NumpyFields): undefined {
  if (size === undefined && endpoint === undefined) return undefined;
  return { size: optional(size, Number), ...(endpoint !== undefined && { endpoint }) } as never;
}

const coarsened = (value: number): number => (Math.abs(value) > TAIL_START ? Math.fround(value) : value);

export const handlers: Handlers<Rng, NumpyFields> = {
  ...sharedCalls((rng: Rng) => rng.nextUint64(), Rng.fromJSON),
  state(rng) {
    const { state, inc, has_uint32, uinteger } = rng.toJSON();
    return { state, inc, has_uint32: String(has_uint32), uinteger: String(uinteger) };
  },
  advance(rng, { steps }) {
    rng.advance(integer(steps));
    return null;
  },
  spawn(rng, { count, follow }, slot) {
    const children = rng.spawn(Number(count));
    if (follow !== undefined) slot.stream = children[Number(follow)] as Rng;
    return children.map((child) => String(child.nextUint64()));
  },
  random: (rng, call) => floatBits(rng.random(options(call))),
  integers(rng, call) {
    const low = integer(call.low, call.big);
    if (call.high === undefined) return text(rng.integers(low, options(call)));
    return text(rng.integers(low, integer(call.high, call.big), options(call)));
  },
  uniform: (rng, call) => floatBits(rng.uniform(optional(call.low, float), optional(call.high, float), options(call))),
  normal(rng, call) {
    const values: number | number[] = rng.normal(optional(call.loc, float), optional(call.scale, float), options(call));
    if (call.loc !== undefined || call.scale !== undefined) return floatBits(values);
    return floatBits(Array.isArray(values) ? values.map(coarsened) : coarsened(values));
  },
  fill_random: (rng, { size }) => floatBits(rng.fillRandom(new Float64Array(Number(size)))),
  fill_normal: (rng, { size }) => floatBits(rng.fillNormal(new Float64Array(Number(size))).map(coarsened)),
  shuffle: shuffled,
  permutation: (rng, call) => text(rng.permutation(population(call))),
  choice(rng, call) {
    const { size, replace, shuffle, p } = call;
    return text(
      rng.choice(population(call), { size: optional(size, Number) as number, replace, shuffle, p: p?.map(float) }),
    );
  },
};

export const streamFrom = (start: NumpyStart): Rng =>
  "state" in start ? atPosition(start.state) : defaultRng(sequenceOf(start));

export function runNumpy(input: NumpyStart & { calls: (Call & NumpyFields)[] }): unknown[] {
  return play(streamFrom(input), input.calls, handlers);
}

export function generateState(input: Seeded & { count: string; type: "uint32" | "uint64" }): unknown {
  return text(sequenceOf(input).generateState(Number(input.count), input.type as "uint64"));
}
