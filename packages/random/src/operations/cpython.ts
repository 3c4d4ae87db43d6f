import { PythonRandom } from "../index.js";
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
  type TwisterPosition,
  text,
  writePosition,
} from "./calls.js";

type Start = { seed: string } | { text: string } | { state: TwisterPosition };

type Fields = Record<"a" | "b" | "k" | "start", string> &
  Partial<Record<"stop" | "step", string> & Record<"weights" | "cum_weights", string[]>>;

const handlers: Handlers<PythonRandom, Fields> = {
  ...sharedCalls((stream: PythonRandom) => stream.getrandbits(32), PythonRandom.fromJSON),
  state: writePosition,
  random: (stream) => floatBits(stream.random()),
  uniform: (stream, { a, b }) => floatBits(stream.uniform(float(a), float(b))),
  getrandbits: (stream, { k, big }) => text(stream.getrandbits(integer(k, big || Number(k) > 53))),
  randrange(stream, { start, stop, step, big }) {
    if (stop === undefined) return text(stream.randrange(integer(start, big)));
    return text(stream.randrange(integer(start, big), integer(stop, big), optional(step, integer)));
  },
  randint: (stream, { a, b, big }) => text(stream.randint(integer(a, big), integer(b, big))),
  choice: (stream, call) => text(stream.choice(population(call))),
  choices(stream, call) {
    const weighting = { weights: call.weights?.map(float), cumWeights: call.cum_weights?.map(float) };
    return text(stream.choices(population(call), { ...weighting, k: optional(call.k, Number) }));
  },
  sample: (stream, call) => text(stream.sample(population(call), Number(call.k))),
  shuffle: shuffled,
};

function streamFrom(start: Start): PythonRandom {
  if (!("state" in start)) return new PythonRandom("text" in start ? start.text : integer(start.seed));
  return PythonRandom.fromJSON({ format: 1, kind: "python_random", ...readPosition(start.state), entropy: null });
}

export function runCPython(input: Start & { calls: (Call & Fields)[] }): unknown[] {
  return play(streamFrom(input), input.calls, handlers);
}
