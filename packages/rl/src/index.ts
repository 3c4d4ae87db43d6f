export {
  type CheckOptions,
  checkEnvironment,
  type EnvironmentProblem,
  type EnvironmentReport,
} from "./check/check-environment.js";
export type { Checkpoint } from "./checkpoint.js";
export type { Dynamics, DynamicsResult, Transition } from "./dynamics.js";
export { Environment } from "./environment.js";
export type { EpisodeInfo, PathOptions } from "./episodes.js";
export type { GymLike, GymReset, GymResetOptions, GymStep } from "./gym.js";
export { GymEnvironment } from "./gym-environment.js";
export { InstanceGenerator } from "./instance-generator.js";
export type { SeedBits } from "./seed-bits.js";
export type { SeedingOptions } from "./seeding.js";
export { drawSolverSeeds, type SolverSeeds } from "./solver-seeds.js";
export { RandomSource, seed, spawnRandomGenerator } from "./source.js";
export { VectorEnvironment, type VectorTransition } from "./vector-environment.js";
