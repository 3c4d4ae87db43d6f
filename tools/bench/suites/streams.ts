import { join } from "node:path";
import { defaultRng } from "@seedpath/random";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { toolchain } from "../../toolchains.js";
import { bestOfAlternating, external, type Race, type Round, type Row, race, timed } from "../measure.js";

const DRAWS = 2_000_000;
const GENERATORS = 50_000;

export function againstNumpy(workload: string): Pick<Race, "peerName" | "peer"> {
  const script = join(import.meta.dirname, "../peers/numpy_streams.py");
  return { peerName: "NumPy", peer: external(toolchain("python"), [script, workload]) };
}

/** The best of five passes, as NumPy's script reports. */
function bestPass(operations: number, work: () => unknown): Round {
  return async () => (await bestOfAlternating([timed(operations, work)], 5))[0];
}

// Each contender has a loop of its own, so that the engine can inline its call, and a sum, so that none is dropped.
function drawOurs(): number {
  const rng = defaultRng(42);
  let sum = 0;
  for (let draw = 0; draw < DRAWS; draw++) sum += rng.random();
  return sum;
}

function drawPureRand(): number {
  const rng = xoroshiro128plus(42);
  let sum = 0;
  for (let draw = 0; draw < DRAWS; draw++) sum += uniformFloat64(rng);
  return sum;
}

function createAndDraw(): number {
  let sum = 0;
  for (let seed = 0; seed < GENERATORS; seed++) sum += defaultRng(seed).random();
  return sum;
}

export default async function streams(): Promise<Row[]> {
  const rng = defaultRng(42);
  const target = new Float64Array(1_000_000).fill(1);
  return [
    await race({
      name: "`fillRandom`, per value",
      ours: bestPass(target.length, () => rng.fillRandom(target)),
      ...againstNumpy("fill-random"),
      minimumSpeedup: 1 / 1.5,
    }),
    await race({
      name: "`fillNormal`, per value",
      ours: bestPass(target.length, () => rng.fillNormal(target)),
      ...againstNumpy("fill-normal"),
      minimumSpeedup: 1 / 0.75,
    }),
    await race({
      name: "a single `random()`",
      ours: timed(DRAWS, drawOurs),
      peerName: "pure-rand xoroshiro128+",
      peer: timed(DRAWS, drawPureRand),
      minimumSpeedup: 1 / 2,
    }),
    await race({
      name: "`defaultRng(seed).random()`",
      ours: bestPass(GENERATORS, createAndDraw),
      ...againstNumpy("create"),
      minimumSpeedup: 10,
    }),
  ];
}
