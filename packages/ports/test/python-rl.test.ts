// The Python port's environments against real RL libraries, and against TypeScript's.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { DefaultSeedGenerator } from "seedpath";
import { GymEnvironment, VectorEnvironment } from "seedpath/rl";
import { expect, test } from "vitest";
import { CartPole } from "../../../examples/cartpole/cartpole.js";
import { inEnvironment } from "../../../tools/toolchains.js";

const port = join(import.meta.dirname, "../python");

async function python(...args: string[]): Promise<string> {
  const options = { cwd: port, env: { ...process.env, PYTHONPATH: join(port, "src") }, maxBuffer: 64 << 20 };
  const { stdout } = await promisify(execFile)(inEnvironment("rl", "bin/python"), args, options).catch((error) => {
    // pytest explains itself on standard output, which the error's message leaves out.
    throw new Error(`${error.message}\n${error.stdout.slice(-8000)}`);
  });
  return stdout;
}

test("works with Stable-Baselines3, PettingZoo, MinAtar, dm_control and MuJoCo, as its manual says", async () => {
  expect(await python("-m", "pytest", "-q", "integrations/rl")).not.toMatch(/\d+ skipped/);
});

test.for([31, 32, 53] as const)("both languages play the same CartPole with seeds of %i bits", async (seedBits) => {
  const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
  const options = { seeds, name: "train", seedBits, onOuterSeed: "ignore" } as const;
  const env = new GymEnvironment(new CartPole(), options);
  const { observation, info } = env.reset({ seed: 1, episode: 7 });
  const actions = Array.from({ length: 20 }, () => env.actionRng.integers(0, 2));
  const { infos } = new VectorEnvironment(() => new CartPole(), { ...options, size: 3 }).reset({ seed: 1 });
  const program = `import json, gymnasium
from seedpath import DefaultSeedGenerator
from seedpath.rl import GymEnvironment, VectorEnvironment
seeds = DefaultSeedGenerator(42).for_task("t").for_repetition(0)
options = dict(seeds=seeds, name="train", seed_bits=${seedBits}, on_outer_seed="ignore")
env = GymEnvironment(gymnasium.make("CartPole-v1"), **options)
_, info = env.reset(seed=2, options={"episode": 7})
actions = [int(env.action_space.sample()) for _ in range(20)]
_, infos = VectorEnvironment(lambda index: gymnasium.make("CartPole-v1"), size=3, **options).reset(seed=2)
print(json.dumps([list(env.unwrapped.state), info, actions, infos["episode_seed"].tolist()]))`;
  const members = infos.map((each) => each.episode_seed);
  expect(JSON.parse(await python("-c", program))).toEqual([observation, info, actions, members]);
});
