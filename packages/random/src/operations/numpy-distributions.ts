import { bytesToHex } from "@noble/hashes/utils.js";
import type { Rng } from "../index.js";
import { type Call, float, floatBits, type Handlers, integer, play, sizeOption, text, withDefaults } from "./calls.js";
import { type NumpyFields, type NumpyStart, handlers as numpyHandlers, streamFrom } from "./numpy.js";

type Fields = Omit<NumpyFields, "p"> &
  Record<"n" | "p" | "length", string> &
  Partial<Record<"mean" | "sigma" | "shape" | "a" | "b" | "lam" | "last", string>> & { alpha: string[] };

/** For a long run, only the last values are returned. */
function kept<T>(values: T, { last }: Fields): T {
  return last === undefined ? values : ((values as unknown[]).slice(-Number(last)) as T);
}

const floats = (values: number | number[], call: Fields): unknown => floatBits(kept(values, call));

const handlers: Handlers<Rng, Fields> = {
  ...(numpyHandlers as Handlers<Rng, unknown>),
  standard_normal: (rng, call) => floats(rng.standardNormal(sizeOption(call)), call),
  exponential: (rng, call) => floats(rng.exponential(...withDefaults(call, call.scale)), call),
  lognormal: (rng, call) => floats(rng.lognormal(...withDefaults(call, call.mean, call.sigma)), call),
  gamma: (rng, call) => floats(rng.gamma(...withDefaults<[number]>(call, call.shape, call.scale)), call),
  beta: (rng, call) => floats(rng.beta(...withDefaults<[number, number]>(call, call.a, call.b)), call),
  dirichlet: (rng, call) => floats(rng.dirichlet(call.alpha.map(float), sizeOption(call)), call),
  poisson: (rng, call) => text(rng.poisson(...withDefaults(call, call.lam))),
  binomial: (rng, call) => text(rng.binomial(integer(call.n), float(call.p), sizeOption(call))),
  bytes: (rng, { length }) => bytesToHex(rng.bytes(Number(length))),
};

export function runDistributions(input: NumpyStart & { calls: (Call & Fields)[] }): unknown[] {
  return play(streamFrom(input), input.calls, handlers);
}
