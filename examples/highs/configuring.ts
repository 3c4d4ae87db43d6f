// Like Ecole's Configuring environment, on HiGHS: the one action picks the solver's options, and the solve is its cost.
import { createRequire } from "node:module";
import type { Highs } from "highs";
import type { Mt19937 } from "seedpath/random";
import { drawSolverSeeds } from "seedpath/rl";
import { type SetCover, toLp } from "./set-cover.js";

// The package's types describe only its CommonJS build.
export const loadHighs: () => Promise<Highs> = createRequire(import.meta.url)("highs");

export type Configuration = { presolve: "on" | "off"; mip_heuristic_effort: number };

const CONFIGURATIONS: Configuration[] = [
  { presolve: "on", mip_heuristic_effort: 0.05 },
  { presolve: "off", mip_heuristic_effort: 0.05 },
  { presolve: "on", mip_heuristic_effort: 0.5 },
];

interface Model {
  problem: SetCover;
  randomSeed: number;
}

export class ConfiguringDynamics {
  readonly #highs: Highs;

  constructor(highs: Highs) {
    this.#highs = highs;
  }

  createModel(problem: SetCover): Model {
    return { problem, randomSeed: 0 };
  }

  /** HiGHS has one seed where SCIP has three. Drawing all three keeps the episodes in step with Ecole's. */
  setDynamicsRandomState(model: Model, rng: Mt19937): void {
    model.randomSeed = drawSolverSeeds(rng).randomseedshift;
  }

  resetDynamics({ problem }: Model): { done: boolean; observation: SetCover; actionSet: Configuration[] } {
    return { done: false, observation: problem, actionSet: CONFIGURATIONS };
  }

  /** The reward counts simplex iterations, because a time would differ from run to run. */
  stepDynamics(
    { problem, randomSeed }: Model,
    configuration: Configuration,
  ): { done: boolean; reward: number; info: { cost: number; solverSeed: number } } {
    return this.#highs.withModel({ format: "lp", data: toLp(problem) }, (solver) => {
      solver.options.set({ output_flag: false, ...configuration, random_seed: randomSeed });
      solver.run();
      const info = {
        cost: Math.round(solver.getObjectiveValue()),
        solverSeed: Number(solver.options.get("random_seed")),
      };
      return { done: true, reward: -Number(solver.info.get("simplex_iteration_count")), info };
    });
  }
}
