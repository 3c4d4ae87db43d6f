// Ecole's three levels of reproducibility on a real solver. Run it with: npx tsx examples/highs/main.ts
import { Environment, InstanceGenerator, seed } from "seedpath/rl";
import { type Configuration, ConfiguringDynamics, loadHighs } from "./configuring.js";
import { drawSetCover, type SetCover } from "./set-cover.js";

const dynamics = new ConfiguringDynamics(await loadHighs());

seed(754);
const env = new Environment(dynamics);
const instances = new InstanceGenerator(drawSetCover);

function play(level: string, instance: SetCover): void {
  const { actionSet } = env.reset(instance);
  const { reward, info } = env.step(actionSet[0] as Configuration);
  console.log(`${level}: solver seed ${info.solverSeed}, cost ${info.cost}, ${-reward} iterations`);
}

// A reproducible program: the global seed fixes the instances and the solver's seeds.
for (let count = 0; count < 3; count++) play("program", instances.next().value);

// A reproducible environment: the same three episodes in any program, each with its own solver seed.
const instance = instances.next().value;
env.seed(8462);
for (let count = 0; count < 3; count++) play("environment", instance);

// A reproducible episode: the same one three times.
for (let count = 0; count < 3; count++) {
  env.seed(81);
  play("episode", instance);
}
