export type { PathState, SourceState, SpawnState } from "@seedpath/spec/types/checkpoint";
export type { AsyncLike, MaybePromise } from "./calls.js";
export type { CheckableEnvironment } from "./check/check-environment.js";
export {
  type CheckOptions,
  checkEnvironment,
  type EnvironmentProblem,
  type EnvironmentReport,
} from "./check/check-environment.js";
export type { Checkpoint } from "./checkpoint.js";
export type { Dynamics, DynamicsResult, ResultField, Transition } from "./dynamics.js";
export type { EnvironmentResult } from "./environment.js";
export { Environment } from "./environment.js";
export type { EpisodeInfo, PathOptions } from "./episodes.js";
export type { ActionOf, GymLike, GymReset, GymResetOptions, GymStep, OuterSeed, OuterSeedOption } from "./gym.js";
export type { GymResult, WithInfo } from "./gym-environment.js";
export { GymEnvironment } from "./gym-environment.js";
export { InstanceGenerator } from "./instance-generator.js";
export type { SeedBits } from "./seed-bits.js";
export type { SeedingOptions } from "./seeding.js";
export { drawSolverSeeds, type SolverSeeds } from "./solver-seeds.js";
export { RandomSource, seed, spawnRandomGenerator } from "./source.js";
export type { ObservationIn, VectorStepResult } from "./vector-environment.js";
export { VectorEnvironment, type VectorTransition } from "./vector-environment.js";
