import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { DefaultSeedGenerator } from "seedpath";
import { GymEnvironment } from "seedpath/rl";
import { expect, test } from "vitest";
import { toolchain } from "../../tools/toolchains.js";
import { CartPole } from "./cartpole.js";

// Sines differ between hosts in the last place, and the upright pole multiplies any gap by about 50 in 50 steps.
const tolerance = (step) => (step < 100 ? 1e-12 : 1e-4);
const distance = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("cartpole").forRepetition(0);
const args = [join(import.meta.dirname, "gymnasium_episodes.py"), String(seeds.deriveSeed("train"))];
const episodes = JSON.parse(execFileSync(toolchain("python"), args, { encoding: "utf8", maxBuffer: 2 ** 26 }));

test("200 episodes start as Gymnasium's, follow its trajectories and end with them", () => {
  const env = new GymEnvironment(new CartPole(), { seeds, name: "train" });
  const endings = new Set();
  for (const { start, steps } of episodes) {
    expect(distance(env.reset().observation, start)).toBeLessThan(1e-16);
    for (const [step, { action, state, outcome }] of steps.entries()) {
      const { observation, reward, terminated, truncated } = env.step(action);
      expect(distance(observation, state)).toBeLessThan(tolerance(step));
      expect([reward, terminated, truncated]).toEqual(outcome);
    }
    endings.add(steps.length === 500 ? "time limit" : "fall");
  }
  expect([episodes.length, endings.size]).toEqual([200, 2]);
});

test("the action stream samples what Gymnasium's action space does", () => {
  const env = new GymEnvironment(new CartPole(), { seeds, name: "train" });
  for (let episode = 0; episode < episodes.length; episode += 2) {
    env.reset({ episode });
    const actions = episodes[episode].steps.map(({ action }) => action);
    expect(actions.map(() => env.actionRng.integers(0, 2))).toEqual(actions);
  }
});
