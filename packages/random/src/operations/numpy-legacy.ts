import { RandomState } from "../index.js";
import {
  type Call,
  float,
  floatBits,
  type Handlers,
  integer,
  optional,
  play,
  population,
  readPosition,
  sharedCalls,
  shuffled,
  sizeOption,
  type TwisterPosition,
  text,
  withDefaults,
  writePosition,
} from "./calls.js";

type Start = { seed: string | string[] } | { state: TwisterPosition & { gauss: string | null } };

type Fields = Record<"low", string> &
  Partial<Record<"size" | "high" | "loc" | "scale" | "last", string>> & { replace?: boolean; p?: string[] };

const handlers: Handlers<RandomState, Fields> = {
  ...sharedCalls((stream: RandomState) => stream.randint(2 ** 32), RandomState.fromJSON),
  state(stream) {
    const { gauss } = stream.toJSON();
    return { ...writePosition(stream), gauss: gauss === null ? null : floatBits(gauss) };
  },
  random: (stream, call) => floatBits(stream.random(sizeOption(call))),
  randint(stream, call) {
    const low = integer(call.low, call.big);
    if (call.high === undefined) return text(stream.randint(low, sizeOption(call)));
    return text(stream.randint(low, integer(call.high, call.big), sizeOption(call)));
  },
  uniform: (stream, call) => floatBits(stream.uniform(...withDefaults(call, call.low, call.high))),
  normal(stream, call) {
    const values: number | number[] = stream.normal(...withDefaults(call, call.loc, call.scale));
    return floatBits(Array.isArray(values) ? values.slice(-Number(call.last ?? 0)) : values);
  },
  shuffle: shuffled,
  permutation: (stream, call) => text(stream.permutation(population(call))),
  choice(stream, call) {
    const { size, replace, p } = call;
    return text(stream.choice(population(call), { size: optional(size, Number) as number, replace, p: p?.map(float) }));
  },
};

function streamFrom(start: Start): RandomState {
  if ("seed" in start) {
    const { seed } = start;
    return new RandomState(typeof seed === "string" ? integer(seed) : seed.map((part) => integer(part)));
  }
  const gauss = start.state.gauss === null ? null : float(start.state.gauss);
  return RandomState.fromJSON({ format: 1, kind: "random_state", ...readPosition(start.state), gauss, entropy: null });
}

export function runLegacy(input: Start & { calls: (Call & Fields)[] }): unknown[] {
  return play(streamFrom(input), input.calls, handlers);
}
