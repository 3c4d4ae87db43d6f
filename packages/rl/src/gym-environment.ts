import type { SeedGenerator } from "@seedpath/core";
import { checkOptions } from "@seedpath/core/internal";
import type { Rng } from "@seedpath/random";
import { type AsyncLike, checkMethods, noEpisode, OneAtATime } from "./calls.js";
import { type Checkpoint, openCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { type EpisodeInfo, Episodes, PATH_OPTIONS, type PathOptions } from "./episodes.js";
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
import type { SeedBits } from "./seed-bits.js";
import { innermost, resetFor } from "./seed-delivery.js";

/** Your environment's result, as a tuple or an object, with `Info` added to its `info`. */
export type WithInfo<Result, Info> = Result extends readonly [...infer Head, infer Own]
  ? [...Head, Own & Info]
  : Result & { info: Info };

/** What `reset` and `step` of a `GymEnvironment` return, given what your environment returns. */
export type GymResult<Result, Seeds extends SeedGenerator> = AsyncLike<
  Result,
  WithInfo<Awaited<Result>, EpisodeInfo<Seeds>>
>;

/**
 * Seeds a Gymnasium-style environment by path. Results keep their form, and their `info` names the episode.
 *
 * @example
 * ```ts
 * const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(0);
 * const make = () => ({
 *   reset: ({ seed }: { seed?: number }) => ({ observation: seed }),
 *   step: (stop: boolean) => ({ observation: 0, reward: 1, terminated: stop }),
 * });
 * const env = new GymEnvironment(make(), { seeds: run, name: "train" });
 * env.reset().observation === env.reset({ episode: 0 }).observation; // => true
 * ```
 * @throws A `SeedingError` for bad options or an environment without `reset` and `step`. `reset` throws one when you
 * pass it a seed of your own, unless `onOuterSeed` allows that.
 */
export class GymEnvironment<
  Env extends GymLike = GymLike,
  Seeds extends SeedGenerator = SeedGenerator,
  Policy extends PathOptions["onOuterSeed"] = "error",
> {
  /** The wrapped environment. Use it to reach its spaces, or to render or close it. */
  readonly env: Env;
  readonly #episodes: Episodes;
  readonly #calls = new OneAtATime();
  #canStep = false;

  constructor(env: Env, options: PathOptions<Seeds> & OuterSeedOption<Policy>) {
    checkMethods(env, ["reset", "step"], "A Gymnasium-style environment");
    checkOptions(options, PATH_OPTIONS, "GymEnvironment");
    this.env = env;
    this.#episodes = new Episodes(options);
  }

  /** The path that seeds it. */
  get name(): string {
    return this.#episodes.name;
  }

  /** How many bits its episodes' seeds have. */
  get seedBits(): SeedBits {
    return this.#episodes.seedBits;
  }

  /** The environment under all wrappers, as in Gymnasium. */
  get unwrapped(): GymLike {
    return innermost(this.env);
  }

  /** The random stream for sampling actions in this episode. Each reset makes a new one. */
  get actionRng(): Rng {
    return this.#episodes.current.actionRng;
  }

  /** Starts the next episode, or the one with the given index. */
  reset(options: GymResetOptions<Env> & OuterSeed<Policy> = {}): GymResult<ReturnType<Env["reset"]>, Seeds> {
    checkResetOptions(options, this.#episodes, this.name);
    const episode = this.#episodes.peek(options.episode);
    const begin = (): unknown => {
      this.#canStep = false;
      return resetFor(this.env, episode, options.options);
    };
    return this.#calls.run("reset", begin, (result) => {
      const fields = readReset(result);
      this.#episodes.start(episode);
      return this.#accept(result as object, fields);
    }) as never;
  }

  /** Takes one action. If the environment fails, the episode is over. */
  step(action: ActionOf<Env>): GymResult<ReturnType<Env["step"]>, Seeds> {
    const begin = (): unknown => {
      if (!this.#canStep) throw noEpisode();
      this.#canStep = false;
      return this.env.step(action);
    };
    return this.#calls.run("step", begin, (result) => this.#accept(result as object, readStep(result))) as never;
  }

  /** Saves a checkpoint of which episode comes next. The state of the wrapped environment is not saved. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    return saveCheckpoint("gym-environment", [this.#episodes.save()]);
  }

  /**
   * Continues from a checkpoint at the next reset. If the checkpoint is damaged or belongs to another object, this
   * throws and changes nothing.
   */
  restore(checkpoint: Checkpoint): void {
    this.#calls.checkIdle("restore");
    this.#episodes.restore(openCheckpoint(checkpoint, "gym-environment")[0]);
    this.#canStep = false;
  }

  #accept(result: object, fields: GymFields): object {
    this.#canStep = !hasEnded(fields);
    const info = this.#episodes.current.label(fields.info);
    return Array.isArray(result) ? result.with(-1, info) : Object.assign({}, result, { info });
  }
}
