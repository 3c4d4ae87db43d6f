// One way to play an episode by its index, for each kind of environment that can be checked.
import { checkMethods, invalidEnvironment } from "../calls.js";
import type { Transition } from "../dynamics.js";
import { Environment } from "../environment.js";
import { episodeSeeds } from "../episodes.js";
import { type GymLike, hasEnded, readReset, readStep } from "../gym.js";
import { GymEnvironment } from "../gym-environment.js";
import { VectorEnvironment } from "../vector-environment.js";

/** The outcome of one reset or step. */
export interface Frame {
  /** As the environment returned it. */
  result: unknown;
  /** The same under Gymnasium's or Ecole's names. */
  fields: object;
  ended: boolean;
}

export interface Player {
  reset(episode: number): Promise<Frame>;
  step(action: unknown): Promise<Frame>;
  close(): unknown;
}

/** Episode 0 gets the seed 0, which `if (seed)` would take for none. The others get seeds as wide as real ones. */
export const seedOf = (episode: number): number => (episode === 0 ? 0 : episodeSeeds(0, episode)[0]);

function ecolePlayer(env: Environment, makeInstance: () => unknown): Player {
  const frame = (result: Transition): Frame => ({ result, fields: result, ended: result.done });
  return {
    async reset(episode) {
      if (env.name === undefined) env.seed(seedOf(episode) % 2 ** 32);
      return frame(await env.reset(await makeInstance(), env.name === undefined ? {} : { episode }));
    },
    step: async (action) => frame(await env.step(action)),
    close() {},
  };
}

function gymPlayer(env: GymLike | GymEnvironment): Player {
  const frame = (result: unknown, read: typeof readStep): Frame => {
    const fields = read(result);
    return { result, fields: Array.isArray(result) ? fields : (result as object), ended: hasEnded(fields) };
  };
  const start = (episode: number): unknown =>
    env instanceof GymEnvironment ? env.reset({ episode }) : env.reset({ seed: seedOf(episode) });
  return {
    reset: async (episode) => frame(await start(episode), readReset),
    step: async (action) => frame(await env.step(action as never), readStep),
    close: () => ((env instanceof GymEnvironment ? env.env : env) as { close?(): unknown }).close?.(),
  };
}

export function playerFor(env: unknown, makeInstance: () => unknown): Player {
  if (env instanceof Environment) return ecolePlayer(env, makeInstance);
  if (env instanceof VectorEnvironment) throw invalidEnvironment("Check one member of a vector, not the whole.");
  checkMethods(env, ["reset", "step"], "An environment to check");
  return gymPlayer(env as GymLike);
}
