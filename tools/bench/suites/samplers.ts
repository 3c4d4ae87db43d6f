import { join } from "node:path";
import { defaultRng } from "@seedpath/random";
import { toolchain } from "../../toolchains.js";
import { bestOfAlternating, external, type Round, type Row, race, timed } from "../measure.js";

const SIZE = 1_000_000;
const SINGLE_DRAWS = 100_000;
const ROUNDS = 3;

type Sampler = [method: string, ...parameters: (number | number[])[]];

/** One line for each of a sampler's methods. */
const SAMPLERS: Sampler[] = [
  ["standardNormal"],
  ["exponential", 2],
  ["lognormal", 0, 1],
  ["gamma", 3, 1],
  ["gamma", 0.5, 1],
  ["beta", 2, 5],
  ["beta", 0.5, 0.5],
  ["dirichlet", [1, 2, 3]],
  ["dirichlet", [0.05, 0.05, 0.05]],
  ["poisson", 3],
  ["poisson", 100],
  ["binomial", 10, 0.3],
  ["binomial", 1000, 0.4],
];

/** The best of five passes, as NumPy's script reports. */
function ours([method, ...parameters]: Sampler, options: object[], calls: number, values: number): Round {
  const rng = defaultRng(42);
  const draw = Reflect.get(rng, method).bind(rng, ...parameters, ...options);
  const pass = timed(values, () => {
    for (let call = 0; call < calls; call++) draw();
  });
  return async () => (await bestOfAlternating([pass], 5))[0];
}

function numpy([method, ...parameters]: Sampler, options: object, calls: number, values: number): Round {
  const name = method.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  const script = join(import.meta.dirname, "../peers/numpy_sampler_times.py");
  return external(toolchain("python"), [script, JSON.stringify({ name, parameters, options, calls, values })]);
}

const label = ([method, ...parameters]: Sampler): string =>
  `\`${method}(${JSON.stringify(parameters).slice(1, -1).replaceAll(",", ", ")})\``;

function inBulk(sampler: Sampler, options?: { size: number }): Promise<Row> {
  return race({
    name: `${label(sampler)}, each of a million`,
    ours: ours(sampler, options ? [options] : [], 1, SIZE),
    peerName: "NumPy",
    peer: numpy(sampler, options ?? {}, 1, SIZE),
    minimumSpeedup: 1 / 2,
    rounds: ROUNDS,
  });
}

function singly(sampler: Sampler): Promise<Row> {
  return race({
    name: `a single ${label(sampler)}`,
    ours: ours(sampler, [], SINGLE_DRAWS, SINGLE_DRAWS),
    peerName: "NumPy",
    peer: numpy(sampler, {}, SINGLE_DRAWS / 10, SINGLE_DRAWS / 10),
    minimumSpeedup: 1,
    rounds: ROUNDS,
  });
}

export default async function samplers(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const sampler of SAMPLERS) rows.push(await inBulk(sampler, { size: SIZE }), await singly(sampler));
  return [...rows, await inBulk(["bytes", SIZE]), await singly(["bytes", 8])];
}
