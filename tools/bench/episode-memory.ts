// Prints how many bytes a million CartPole episodes leave behind. It needs a process of its own, with --expose-gc.
import { DefaultSeedGenerator } from "seedpath";
import { GymEnvironment } from "seedpath/rl";
import { CartPole } from "../../examples/cartpole/cartpole.js";

const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("cartpole").forRepetition(0);
const env = new GymEnvironment(new CartPole(), { seeds, name: "train" });

function bytesAfter(episodes: number): number {
  for (let count = 0; count < episodes; count++) {
    env.reset();
    while (!env.step(env.actionRng.integers(0, 2)).terminated);
  }
  if (!globalThis.gc) throw new Error("Run this with --expose-gc.");
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const warm = bytesAfter(10_000);
console.log(bytesAfter(1_000_000) - warm);
