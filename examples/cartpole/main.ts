// Plays ten episodes with random actions, then episode 7 alone. Run it with: npx tsx examples/cartpole/main.ts
import { DefaultSeedGenerator } from "seedpath";
import { GymEnvironment } from "seedpath/rl";
import { CartPole } from "./cartpole.js";

const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("cartpole").forRepetition(0);

function play(env: GymEnvironment<CartPole>, episode?: number): void {
  const { info } = env.reset({ episode });
  for (let steps = 1; ; steps++) {
    const { observation, terminated, truncated } = env.step(env.actionRng.integers(0, 2));
    if (!terminated && !truncated) continue;
    console.log(`episode ${info.episode_index}, seed ${info.episode_seed}: ${steps} steps, to x = ${observation[0]}`);
    return;
  }
}

const training = new GymEnvironment(new CartPole(), { seeds, name: "train" });
for (let count = 0; count < 10; count++) play(training);

console.log("and alone:");
play(new GymEnvironment(new CartPole(), { seeds, name: "train" }), 7);
