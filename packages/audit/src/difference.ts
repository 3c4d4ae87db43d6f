// The types that `diff` returns, for manifests and for call logs.
import type { Place } from "./place.js";

/** A seed that only one of two files has. */
export interface PlacedSeed extends Place {
  /** Null only in the call log of an unseeded run. */
  seed: number | null;
}

/** A component that has one seed in the first file and another in the second, or the first call that differs. */
export interface ChangedSeed extends Place {
  /** Null only in call logs, for a call that is missing or unseeded. */
  before: number | null;
  after: number | null;
  /** A readable explanation, such as `global seed 42 -> 43`. */
  cause: string;
  /**
   * Only for call logs. `seed` means that the seeds differ. `reply` means that the same request and seed got a
   * different reply, so the server is the cause. `request` means that a request differs or is missing although the
   * earlier replies were equal, so the program is the cause.
   */
  reason?: "seed" | "reply" | "request";
  /**
   * The paths of other calls in this task and repetition that differ for the same reason. They are listed because a log
   * does not say which call came first.
   */
  also?: string[];
  /** The fields that differ, where the recordings of both calls were found. */
  fields?: string;
}

/** A list whose items are made as you iterate, because there may be millions. `[...list]` gives an array. */
export interface SeedList<Item> extends Iterable<Item> {
  readonly length: number;
  toJSON(): Item[];
}

/** What `diff` found. */
export interface Difference {
  /**
   * True when nothing changed. Added and removed seeds do not count against it. Call logs must also have a call in common.
   */
  ok: boolean;
  added: SeedList<PlacedSeed>;
  removed: SeedList<PlacedSeed>;
  /** For call logs, it has one entry for each task and repetition that differs. */
  changed: SeedList<ChangedSeed>;
  /** The seeds, or the calls, that are equal in both files. */
  unchanged: number;
  /** For call logs, how many tasks and repetitions were compared. Null for manifests. */
  repetitions_compared: number | null;
  warnings: string[];
}

export function listOf<Item>(length: number, items: () => Iterator<Item> & Iterable<Item>): SeedList<Item> {
  return { length, [Symbol.iterator]: items, toJSON: () => [...items()] };
}
