import { type SeedGenerator, SeedingError } from "@seedpath/core";
import { checkOptions, checkPath, describe, isIndex } from "@seedpath/core/internal";
import type { Rng } from "@seedpath/random";
import { type AsyncLike, checkMethods, invalidEnvironment, isPromiseLike, noEpisode, OneAtATime } from "./calls.js";
import { type Checkpoint, mismatch, openCheckpoint, type SavedState, saveCheckpoint } from "./checkpoint.js";
import { type Episode, type EpisodeInfo, Episodes, PATH_OPTIONS, type PathOptions } from "./episodes.js";
import {
  type ActionOf,
  checkResetOptions,
  type GymFields,
  type GymLike,
  type GymResetOptions,
  hasEnded,
  type OuterSeed,
  type OuterSeedOption,
  readReset,
  readStep,
} from "./gym.js";
import { resetFor } from "./seed-delivery.js";

/** The type of the observation in your environment's result. */
export type ObservationIn<Result> = Result extends
  | { observation: infer Observation }
  | readonly [infer Observation, ...unknown[]]
  ? Observation
  : never;

/** What `reset` and `step` of a `VectorEnvironment` give: one item for each member. */
export interface VectorTransition<Env extends GymLike = GymLike, Seeds extends SeedGenerator = SeedGenerator> {
  observations: ObservationIn<Awaited<ReturnType<Env["reset" | "step"]>>>[];
  rewards: number[];
  terminations: boolean[];
  truncations: boolean[];
  infos: (Record<string, unknown> & EpisodeInfo<Seeds>)[];
}

/** `Promise<T>` if your environment's `reset` or `step` returns a promise, and otherwise `T`. */
export type VectorStepResult<Env extends GymLike, T> =
  ReturnType<Env["reset"]> extends PromiseLike<unknown> ? Promise<T> : AsyncLike<ReturnType<Env["step"]>, T>;

interface Member {
  env: GymLike;
  episodes: Episodes;
  ended: boolean;
}

/** A member's part in one call: it starts `episode`, or else takes `action`. */
interface Move {
  member: Member;
  episode?: Episode;
  options?: unknown;
  action?: unknown;
}

/** Waits for all before it reports a failure, so that no member is still running when the caller tries again. */
async function allOrFirstFailure(results: unknown[]): Promise<unknown[]> {
  await Promise.allSettled(results);
  return Promise.all(results);
}

function makeMoves(moves: Move[], alwaysWait: boolean): unknown[] | Promise<unknown[]> {
  const results: unknown[] = [];
  try {
    for (const { member, episode, options, action } of moves) {
      results.push(episode ? resetFor(member.env, episode, options) : member.env.step(action as never));
    }
  } catch (error) {
    if (!results.some(isPromiseLike)) throw error;
    results.push(Promise.reject(error));
  }
  return alwaysWait || results.some(isPromiseLike) ? allOrFirstFailure(results) : results;
}

/**
 * Steps several Gymnasium-style environments together. Member i is seeded with the path `<name>/<i>`, so its episodes
 * do not depend on how many members there are.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * const make = () => ({
 *   reset: ({ seed }: { seed?: number }) => ({ observation: seed }),
 *   step: (stop: boolean) => ({ observation: 0, reward: 1, terminated: stop }),
 * });
 * const vector = new VectorEnvironment(make, { seeds: run, name: "train", size: 2 });
 * vector.reset();
 * vector.step([false, true]).terminations; // => [false, true]
 * ```
 * @throws A `SeedingError` for bad options. `step` throws one before the first reset, or without one action for each
 * member.
 */
export class VectorEnvironment<
  Env extends GymLike = GymLike,
  Seeds extends SeedGenerator = SeedGenerator,
  Policy extends PathOptions["onOuterSeed"] = "error",
> {
  /** The wrapped environments. Use them to reach their spaces, or to render or close them. */
  readonly envs: readonly Env[];
  readonly #name: string;
  readonly #members: Member[];
  readonly #calls = new OneAtATime();
  #canStep = false;
  /** A step mixes members' resets and steps. If either is asynchronous, every step gives a promise. */
  #hasWaited = false;

  /** Calls `make` once for each of `size` members. */
  constructor(make: (index: number) => Env, options: PathOptions<Seeds> & { size: number } & OuterSeedOption<Policy>) {
    checkOptions(options, [...PATH_OPTIONS, "size"], "VectorEnvironment");
    const { size } = options;
    if (!isIndex(size) || size === 0) {
      throw new SeedingError("invalid-options", `The option size is ${describe(size)}. Pass an integer from 1 up.`);
    }
    if (typeof make !== "function") {
      throw invalidEnvironment(`VectorEnvironment takes a function that makes a member, not ${describe(make)}.`);
    }
    this.#name = checkPath(options.name);
    this.envs = Array.from({ length: size }, (_, index) => make(index));
    this.#members = this.envs.map((env, index) => {
      checkMethods(env, ["reset", "step"], `Member ${index}`);
      return { env, episodes: new Episodes({ ...options, name: `${this.#name}/${index}` }), ended: false };
    });
    if (new Set(this.envs).size < size)
      throw invalidEnvironment("Two members are the same object. The function must make a new environment each time.");
  }

  /** Each member's random stream for sampling actions in its current episode. */
  get actionRngs(): Rng[] {
    return this.#members.map(({ episodes }) => episodes.current.actionRng);
  }

  /** Starts each member's next episode, or each member's episode with the given index. */
  reset(
    options: GymResetOptions<Env> & OuterSeed<Policy> = {},
  ): AsyncLike<ReturnType<Env["reset"]>, VectorTransition<Env, Seeds>> {
    checkResetOptions(options, (this.#members[0] as Member).episodes, this.#name);
    const moves = this.#members.map((member) => ({
      member,
      episode: member.episodes.peek(options.episode),
      options: options.options,
    }));
    return this.#run("reset", moves, false) as never;
  }

  /**
   * Takes one action for each member. A member whose episode has ended ignores its action and resets instead, with
   * reward 0.
   */
  step(actions: ArrayLike<ActionOf<Env>>): VectorStepResult<Env, VectorTransition<Env, Seeds>> {
    this.#calls.checkIdle("step");
    if (!this.#canStep) throw noEpisode();
    if (actions?.length !== this.envs.length) {
      const got = actions?.length ?? describe(actions);
      throw new SeedingError("invalid-options", `step takes a list of ${this.envs.length} actions, and got ${got}.`);
    }
    const moves = this.#members.map((member, index) =>
      member.ended ? { member, episode: member.episodes.peek() } : { member, action: actions[index] },
    );
    return this.#run("step", moves, this.#hasWaited) as never;
  }

  /** A checkpoint of which episode comes next for each member. Episodes under way are not part of it. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    const states = this.#members.map(({ episodes }) => episodes.save());
    return saveCheckpoint("vector-environment", states);
  }

  /**
   * Continues from a checkpoint at the next reset. If the checkpoint is damaged or belongs to another object, this
   * throws and changes nothing.
   */
  restore(checkpoint: Checkpoint): void {
    this.#calls.checkIdle("restore");
    const states = openCheckpoint(checkpoint, "vector-environment");
    if (states.length !== this.envs.length)
      throw mismatch(`${states.length} members`, `a vector of ${this.envs.length}`);
    for (const [index, { episodes }] of this.#members.entries()) episodes.checkOwn(states[index] as SavedState);
    for (const [index, { episodes }] of this.#members.entries()) episodes.restore(states[index] as SavedState);
    this.#canStep = false;
  }

  #run(call: string, moves: Move[], alwaysWait: boolean): unknown {
    const begin = (): unknown => {
      this.#canStep = false;
      const results = makeMoves(moves, alwaysWait);
      this.#hasWaited ||= isPromiseLike(results);
      return results;
    };
    return this.#calls.run(call, begin, (results) => this.#accept(moves, results as unknown[]));
  }

  /**
   * No member's episode is counted until every member has returned a valid result, so one failure does not shift the
   * seeds of the others.
   */
  #accept(moves: Move[], results: unknown[]): object {
    const rows = moves.map(({ episode }, index) => (episode ? readReset : readStep)(results[index]));
    const infos = moves.map(({ member, episode }, index) => {
      const row = rows[index] as GymFields;
      if (episode) member.episodes.start(episode);
      member.ended = hasEnded(row);
      return member.episodes.current.label(row.info);
    });
    this.#canStep = true;
    return {
      observations: rows.map((row) => row.observation),
      rewards: rows.map((row) => row.reward),
      terminations: rows.map((row) => row.terminated),
      truncations: rows.map((row) => row.truncated),
      infos,
    };
  }
}
