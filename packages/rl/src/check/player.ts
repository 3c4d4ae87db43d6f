// One way to play an episode by its index, for each kind of environment that can be checked.
import { SeedingError } from "@seedpath/core";
import { checkMethods, invalidEnvironment } from "../calls.js";
import type { Transition } from "../dynamics.js";
import { Environment } from "../environment.js";
import { episodeSeeds } from "../episodes.js";
import { type GymLike, hasEnded, readReset, readStep } from "../gym.js";
import { GymEnvironment } from "../gym-environment.js";
import { narrowSeed, pointToSeedBits, type SeedBits } from "../seed-bits.js";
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
  /** Like `reset`, with a seed that is sure to be too large for an environment which takes fewer bits than it should. */
  resetWithLargeSeed(episode: number): Promise<Frame>;
  /** Gives the environment this very seed. An `Environment` always makes its own seeds, from this one if it can. */
  resetWithSeed(seed: number): Promise<Frame>;
  step(action: unknown): Promise<Frame>;
  close(): unknown;
}

/** Episode 0 gets the seed 0, which `if (seed)` would take for none. The others get seeds as wide as real ones. */
const seedOf = (episode: number, bits: SeedBits = 53): number =>
  episode === 0 ? 0 : narrowSeed(episodeSeeds(0, episode)[0], bits);

function ecolePlayer(env: Environment, makeInstance: () => unknown): Player {
  const frame = (result: Transition): Frame => ({ result, fields: result, ended: result.done });
  async function start(episode: number, seed: number): Promise<Frame> {
    if (env.name === undefined) env.seed(seed % 2 ** 32);
    return frame(await env.reset(await makeInstance(), env.name === undefined ? {} : { episode }));
  }
  return {
    reset: (episode) => start(episode, seedOf(episode)),
    resetWithLargeSeed: (episode) => start(episode, seedOf(episode)),
    resetWithSeed: (seed) => start(seed, seed),
    step: async (action) => frame(await env.step(action)),
    close() {},
  };
}

function gymPlayer(env: GymLike | GymEnvironment, seedBits: SeedBits): Player {
  const frame = (result: unknown, read: typeof readStep): Frame => {
    const fields = read(result);
    return { result, fields: Array.isArray(result) ? fields : (result as object), ended: hasEnded(fields) };
  };
  const inner = env instanceof GymEnvironment ? env.env : env;
  let playing: GymLike | GymEnvironment = env;
  async function resetWithSeed(seed: number): Promise<Frame> {
    playing = inner;
    try {
      return frame(await inner.reset({ seed }), readReset);
    } catch (error) {
      throw pointToSeedBits(error, seed);
    }
  }
  async function reset(episode: number): Promise<Frame> {
    if (env instanceof GymEnvironment) return frame(await env.reset({ episode }), readReset);
    return resetWithSeed(seedOf(episode, seedBits));
  }
  return {
    reset,
    // Half of all 32-bit seeds fit an int32, and their variety would hide that the other half are clamped to one.
    resetWithLargeSeed: (episode) => (seedBits === 32 ? resetWithSeed(2 ** 31 + seedOf(episode, 31)) : reset(episode)),
    resetWithSeed,
    step: async (action) => frame(await playing.step(action as never), readStep),
    close: () => (inner as { close?(): unknown }).close?.(),
  };
}

export function playerFor(env: unknown, makeInstance: () => unknown, seedBits: SeedBits | undefined): Player {
  const ownBits = env instanceof GymEnvironment ? env.seedBits : undefined;
  if (seedBits !== undefined && (env instanceof Environment || (ownBits ?? seedBits) !== seedBits)) {
    const mend = "Pass it to the constructor instead.";
    throw new SeedingError(
      "invalid-options",
      `This environment makes its own seeds, so seedBits does nothing. ${mend}`,
    );
  }
  if (env instanceof Environment) return ecolePlayer(env, makeInstance);
  if (env instanceof VectorEnvironment) throw invalidEnvironment("Check one member of a vector, not the whole.");
  checkMethods(env, ["reset", "step"], "An environment to check");
  return gymPlayer(env as GymLike, ownBits ?? seedBits ?? 53);
}
