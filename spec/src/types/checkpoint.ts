// Generated from schemas/checkpoint.schema.json by `npm run generate`.

/**
 * The seeding state of an environment, instance generator or random source, between episodes.
 */
export interface Checkpoint {
  format: 1;
  kind: "environment" | "gym-environment" | "vector-environment" | "instance-generator" | "random-source";
  /**
   * One state for each member of a vector environment. Any other object has one state.
   *
   * @minItems 1
   */
  states: (PathState | SpawnState | SourceState)[];
  /**
   * SHA-256 in hex of the other three fields, as one object in the canonical JSON of RFC 8785.
   */
  checksum: string;
}
/**
 * The part of a checkpoint for an object that is seeded by path.
 */
export interface PathState {
  name: string;
  /**
   * Null when seeding was disabled.
   */
  root_seed: number | null;
  next_index: number;
  /**
   * The width of the episode seeds. Absent when it is 53.
   */
  seed_bits?: 31 | 32;
}
/**
 * The part of a checkpoint for an object that is seeded by spawn.
 */
export interface SpawnState {
  /**
   * The seed that the object or its source was last given. Null when neither was given one.
   */
  seed: number | null;
  /**
   * Which spawn of the seeded source the object took. Null for any other generator.
   */
  spawn: number | null;
  /**
   * A saved MT19937.
   */
  generator: {
    [k: string]: unknown;
  };
}
/**
 * The part of a checkpoint for a RandomSource.
 */
export interface SourceState {
  seed: number;
  /**
   * False when the seed was drawn at random.
   */
  seeded: boolean;
  spawn_count: number;
}
