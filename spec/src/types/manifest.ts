// Generated from schemas/manifest.schema.json by `npm run generate`.

/**
 * One line of a seed manifest: the seeds of one task in one repetition.
 */
export interface ManifestRow {
  format: 1;
  scheme: "classic" | "wide" | "custom";
  /**
   * A decimal string beyond 2^53 - 1 in either direction. Null when seeding was disabled.
   */
  global_seed: number | string | null;
  task_id: string;
  /**
   * Null when the task had no repetition.
   */
  rep_index: number | null;
  seeds: SeedsByPath;
  constant_seeds: SeedsByPath;
  [k: string]: unknown;
}
export interface SeedsByPath {
  [k: string]: number;
}
