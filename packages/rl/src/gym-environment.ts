import type { SeedGenerator } from "@seedpath/core";
import { checkOptions } from "@seedpath/core/internal";
import type { Rng } from "@seedpath/random";
import { checkMethods, noEpisode, OneAtATime, type TimedLike } from "./calls.js";
import { type Checkpoint, openCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { type EpisodeInfo, Episodes, PATH_OPTIONS, type PathOptions } from "./episodes.js";
import {
  type ActionOf,
  checkResetOptions,
  type GymFields,
  type GymLike,
  type GymResetOptions,
  hasEnded,
  type InferPolicy,
  type OuterSeed,
  readReset,
  readStep,
} from "./gym.js";
import type { SeedBits } from "./seed-bits.js";
import { innermost, resetFor } from "./seed-delivery.js";

type WithInfo<Result, Info> = Result extends readonly [...infer Head, infer Own]
  ? [...Head, Own & Info]
  : Result & { info: Info };

type Outcome<Result, Seeds extends SeedGenerator> = TimedLike<Result, WithInfo<Awaited<Result>, EpisodeInfo<Seeds>>>;

/** Seeds a Gymnasium-style environment by path. Results keep their form, and their `info` names the episode. */
export class GymEnvironment<
  Env extends GymLike = GymLike,
  Seeds extends SeedGenerator = SeedGenerator,
  Policy extends PathOptions["onOuterSeed"] = "error",
> {
  /** The environment inside, for its spaces, rendering and closing. */
  readonly env: Env;
  readonly #episodes: Episodes;
  readonly #calls = new OneAtATime();
  #canStep = false;

  constructor(env: Env, options: PathOptions<Seeds> & InferPolicy<Policy>) {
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

  /** This episode's stream for sampling actions. Each reset makes a new one. */
  get actionRng(): Rng {
    return this.#episodes.current.actionRng;
  }

  /** Starts the next episode, or the one with the given index. */
  reset(options: GymResetOptions<Env> & OuterSeed<Policy> = {}): Outcome<ReturnType<Env["reset"]>, Seeds> {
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
  step(action: ActionOf<Env>): Outcome<ReturnType<Env["step"]>, Seeds> {
    const begin = (): unknown => {
      if (!this.#canStep) throw noEpisode();
      this.#canStep = false;
      return this.env.step(action);
    };
    return this.#calls.run("step", begin, (result) => this.#accept(result as object, readStep(result))) as never;
  }

  /** A checkpoint of which episode comes next. The state of the environment inside is not part of it. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    return saveCheckpoint("gym-environment", [this.#episodes.save()]);
  }

  /** Continues from a checkpoint at the next reset. One that is damaged or foreign is refused and changes nothing. */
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
