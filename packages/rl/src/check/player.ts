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
  /** The result exactly as the environment returned it. */
  result: unknown;
  /** The same result as an object, with Gymnasium's or Ecole's field names. */
  fields: object;
  ended: boolean;
}

export interface Player {
  reset(episode: number): Promise<Frame>;
  /**
   * Like `reset`, but with a seed that is certain to be too large for an environment that handles fewer bits than it
   * should.
   */
  resetWithLargeSeed(episode: number): Promise<Frame>;
  /**
   * Resets the environment with exactly this seed. An `Environment` always makes its own seeds, so it gets this number
   * as its seed or its episode index.
   */
  resetWithSeed(seed: number): Promise<Frame>;
  step(action: unknown): Promise<Frame>;
  close(): unknown;
}

/**
 * Episode 0 gets the seed 0, to catch an environment that tests `if (seed)`. The other episodes get seeds as large as
 * those of a real run.
 */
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
    // Half of all 32-bit seeds fit in an int32. Their varied episodes would hide an environment that clamps the other
    // half to one value, so only that other half is used.
    resetWithLargeSeed: (episode) => (seedBits === 32 ? resetWithSeed(2 ** 31 + seedOf(episode, 31)) : reset(episode)),
    resetWithSeed,
    step: async (action) => frame(await playing.step(action as never), readStep),
    close: () => (inner as { close?(): unknown }).close?.(),
  };
}

export function playerFor(env: unknown, makeInstance: () => unknown, seedBits: SeedBits | undefined): Player {
  const ownBits = env instanceof GymEnvironment ? env.seedBits : undefined;
  if (seedBits !== undefined && (env instanceof Environment || (ownBits ?? seedBits) !== seedBits)) {
    const fix = "Pass it to the constructor instead.";
    throw new SeedingError("invalid-options", `This environment makes its own seeds, so seedBits does nothing. ${fix}`);
  }
  if (env instanceof Environment) return ecolePlayer(env, makeInstance);
  if (env instanceof VectorEnvironment)
    throw invalidEnvironment(
      "checkEnvironment cannot check a VectorEnvironment. Pass a function that makes one of its members.",
    );
  checkMethods(env, ["reset", "step"], "An environment to check");
  return gymPlayer(env as GymLike, ownBits ?? seedBits ?? 53);
}
