import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DefaultSeedGenerator } from "seedpath";
import { GymEnvironment } from "seedpath/rl";
import { CartPole } from "../../../examples/cartpole/cartpole.js";
import { toolchain } from "../../toolchains.js";
import { external, type Row, race, timed } from "../measure.js";

const RESETS = 200_000;

export function bytesKeptByEpisodes(): number {
  const script = join(import.meta.dirname, "../episode-memory.ts");
  const output = execFileSync(process.execPath, ["--expose-gc", "--import", "tsx", script], { encoding: "utf8" });
  return Number.parseInt(output, 10);
}

function memory(): Row {
  const bytes = bytesKeptByEpisodes();
  return {
    name: "Memory kept after a million CartPole episodes",
    ours: `${Math.round(bytes / 1000)} kB`,
    target: "under 1 MB",
    met: bytes < 1e6,
  };
}

export default async function episodes(): Promise<Row[]> {
  const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("cartpole").forRepetition(0);
  const env = new GymEnvironment(new CartPole(), { seeds, name: "train" });
  const reset = await race({
    name: "CartPole reset, seeded by path",
    ours: timed(RESETS, () => {
      for (let count = 0; count < RESETS; count++) env.reset();
    }),
    peerName: "Gymnasium",
    peer: external(toolchain("python"), [join(import.meta.dirname, "../peers/gymnasium_reset.py")]),
    minimumSpeedup: 5,
  });
  return [reset, memory()];
}
