import type { SeedGenerator } from "@seedpath/core";
import { checkOptions, isRecord } from "@seedpath/core/internal";
import type { Rng } from "@seedpath/random";
import { checkMethods, type MaybePromise, noEpisode, OneAtATime, type TimedLike } from "./calls.js";
import { type Checkpoint, openCheckpoint, saveCheckpoint } from "./checkpoint.js";
import { checkSynchronous, type Dynamics, type DynamicsResult, readTransition, type Transition } from "./dynamics.js";
import { type EpisodeInfo, misplacedEpisode } from "./episodes.js";
import { needsName, type Seeding, type SeedingOptions, seedingFor } from "./seeding.js";

type Outcome<Result, Seeds extends SeedGenerator> = TimedLike<
  Result,
  Transition<Awaited<Result>, [Seeds] extends [never] ? unknown : EpisodeInfo<Seeds>>
>;

/** Gymnasium's `reset` takes options first. Here they would be taken for the instance, and do nothing. */
const isEpisodeOption = (instance: unknown): boolean =>
  isRecord(instance) && "episode" in instance && Object.keys(instance).length === 1;

/** Ecole's environment: it runs your dynamics and gives each episode its random state. */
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

  /** Takes one spawn of the global source, unless the options name another way to be seeded. */
  constructor(dynamics: Dynamics<Model, Action, Reset, Step, Instance>, options: SeedingOptions<Seeds> = {}) {
    checkMethods(dynamics, ["setDynamicsRandomState", "resetDynamics", "stepDynamics"], "Dynamics");
    this.#dynamics = dynamics;
    this.#seeding = seedingFor(options, "Environment");
  }

  /** `undefined` unless the environment is seeded by path. */
  get name(): string | undefined {
    return this.#seeding.episodes?.name;
  }

  /** This episode's stream for sampling actions. Each reset makes a new one. It needs seeding by path. */
  get actionRng(): Rng {
    if (!this.#seeding.episodes) throw needsName("An action stream");
    return this.#seeding.episodes.current.actionRng;
  }

  /** Seeds the generator that runs through the following episodes. Call it before each reset to repeat one. */
  seed(value: number): void {
    this.#calls.checkIdle("seed");
    this.#seeding.seed(value);
  }

  /** Starts the next episode or, when seeded by path, the one with the given index. */
  reset(instance: Instance, options: { episode?: number | undefined } = {}): Outcome<Reset, Seeds> {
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
  step(action: Action): Outcome<Step, Seeds> {
    const begin = (): Step => {
      if (!this.#canStep) throw noEpisode();
      this.#canStep = false;
      return this.#dynamics.stepDynamics(this.#model as Model, action);
    };
    const finish = (result: unknown): Transition => this.#accept(readTransition(result, "stepDynamics"));
    return this.#calls.run("step", begin, finish) as never;
  }

  /** A checkpoint of what the next reset will draw. The model is not part of it. */
  toJSON(): Checkpoint {
    this.#calls.checkIdle("toJSON");
    return saveCheckpoint("environment", [this.#seeding.save()]);
  }

  /** Continues from a checkpoint at the next reset. One that is damaged or foreign is refused and changes nothing. */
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
