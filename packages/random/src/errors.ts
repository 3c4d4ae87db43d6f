import { SeedingError } from "@seedpath/core";

type Code =
  | "cannot-spawn"
  | "invalid-items"
  | "invalid-options"
  | "invalid-range"
  | "invalid-size"
  | "invalid-stream-seed"
  | "invalid-stream-state"
  | "invalid-text"
  | "invalid-weights"
  | "unsupported-format";

/** A `SeedingError` whose code the compiler checks. */
export const streamError = (code: Code, message: string): SeedingError => new SeedingError(code, message);
