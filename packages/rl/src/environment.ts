import type { SeedGenerator } from "@seedpath/core";
import { checkOptions, isRecord } from "@seedpath/core/internal";
import type { Rng } from "@seedpath/random";
import { type AsyncLike, checkMethods, type MaybePromise, noEpisode, OneAtATime } from "./calls.js";
import { type Checkpoint, openCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { checkSynchronous, type Dynamics, type DynamicsResult, readTransition, type Transition } from "./dynamics.js";
import { type EpisodeInfo, misplacedEpisode } from "./episodes.js";
import { needsName, type Seeding, type SeedingOptions, seedingFor } from "./seeding.js";

/** What `reset` and `step` of an `Environment` return, given what your dynamics return. */
export type EnvironmentResult<Result, Seeds extends SeedGenerator> = AsyncLike<
  Result,
  Transition<Awaited<Result>, [Seeds] extends [never] ? unknown : EpisodeInfo<Seeds>>
>;

/**
 * Gymnasium's `reset` takes its options as the first argument. Here that argument is the instance, so options that are
 * passed there would silently have no effect.
 */
const isEpisodeOption = (instance: unknown): boolean =>
  isRecord(instance) && "episode" in instance && Object.keys(instance).length === 1;

/**
 * An environment that works like Ecole's: it runs your dynamics and gives each episode its random state.
 *
 * @example
 * ```ts
 * seed(754);
 * const env = new Environment({
 *   setDynamicsRandomState(model: { lpSeed?: number }, rng) {
 *     model.lpSeed = drawSolverSeeds(rng).lpseed;
 *   },
 *   resetDynamics: (model) => ({ done: false, observation: model.lpSeed }),
 *   stepDynamics: (_model, _action: string) => ({ done: true }),
 * });
 * env.reset({}).observation; // => 279912665
 * ```
 * @throws A `SeedingError` for bad dynamics or options. `step` throws one with the code `no-episode` when no episode
 * is running.
 */
export class Environment<
  Model = unknown,
  Action = unknown,
  Reset extends MaybePromise<DynamicsResult> = DynamicsResult,
  Step extends MaybePromise<DynamicsResult> = Reset,
  Instance = Model,
  Seeds extends SeedGenerator = never,
> {
  readonly #dynamics: Dynamics<Model, Action, Reset, Step, Instance>;
  readonly #seeding: Seeding;
  readonly #calls = new OneAtATime();
  #model: Model | undefined;
  #canStep = false;

  /**
   * Unless the options choose another way of seeding, the environment spawns its random generator from the global
   * source.
   */
  constructor(dynamics: Dynamics<Model, Action, Reset, Step, Instance>, options: SeedingOptions<Seeds> = {}) {
    checkMethods(dynamics, ["setDynamicsRandomState", "resetDynamics", "stepDynamics"], "Dynamics");
    this.#dynamics = dynamics;
    this.#seeding = seedingFor(options, "Environment");
  }

  /** The path that seeds this environment, or `undefined` if it is not seeded by path. */
  get name(): string | undefined {
    return this.#seeding.episodes?.name;
  }

  /**
   * The random stream for sampling actions in this episode. Each reset makes a new one. It is available only when the
   * environment is seeded by path.
   */
  get actionRng(): Rng {
    if (!this.#seeding.episodes) throw needsName("An action stream");
    return this.#seeding.episodes.current.actionRng;
  }

  /**
   * Seeds the random generator that the following episodes draw from. To repeat an episode, call this with the same
   * value before each reset.
   */
  seed(value: number): void {
    this.#calls.checkIdle("seed");
    this.#seeding.seed(value);
  }

  /** Starts the next episode or, when seeded by path, the one with the given index. */
  reset(instance: Instance, options: { episode?: number | undefined } = {}): EnvironmentResult<Reset, Seeds> {
    checkOptions(options, ["episode"], "reset");
    if (this.#seeding.episodes && isEpisodeOption(instance)) throw misplacedEpisode("reset(instance, { episode })");
    const dynamics = this.#dynamics;
    const attempt = this.#seeding.attempt(options.episode);
    const begin = (): Reset => {
      this.#canStep = false;
      const model = dynamics.createModel
        ? checkSynchronous(dynamics.createModel(instance), "createModel")
        : (instance as unknown as Model);
      this.#model = model;
      checkSynchronous(dynamics.setDynamicsRandomState(model, attempt.rng), "setDynamicsRandomState");
      return dynamics.resetDynamics(model);
    };
    return this.#calls.run("reset", begin, (result) => {
      const transition = readTransition(result, "resetDynamics");
      attempt.commit();
      return this.#accept(transition);
    }) as never;
  }

  /** Takes one action. If the dynamics fail, the episode is over. */
  step(action: Action): EnvironmentResult<Step, Seeds> {
    const begin = (): Step => {
      if (!this.#canStep) throw noEpisode();
      this.#canStep = false;
      return this.#dynamics.stepDynamics(this.#model as Model, action);
    };
    const finish = (result: unknown): Transition => this.#accept(readTransition(result, "stepDynamics"));
    return this.#calls.run("step", begin, finish) as never;
  }

  /** Saves a checkpoint of the random state that the next reset will use. The model is not saved. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    return saveCheckpoint("environment", [this.#seeding.save()]);
  }

  /**
   * Continues from a checkpoint at the next reset. If the checkpoint is damaged or belongs to another object, this
   * throws and changes nothing.
   */
  restore(checkpoint: Checkpoint): void {
    this.#calls.checkIdle("restore");
    this.#seeding.restore(openCheckpoint(checkpoint, "environment")[0]);
    this.#canStep = false;
  }

  #accept(transition: Transition): Transition {
    this.#canStep = !transition.done;
    const episode = this.#seeding.episodes?.current;
    if (episode) transition.info = episode.label(transition.info);
    return transition;
  }
}
