import { canonicalJson, SeedingError } from "@seedpath/core";
import { checkFormat, describe, isRecord, sha256 } from "@seedpath/core/internal";
import type { Checkpoint } from "@seedpath/spec/types/checkpoint";

export type { Checkpoint };
export type SavedState = Checkpoint["states"][number];

/** Keys are sorted, because databases and other languages store an object's keys in their own order. */
function checksumOf(content: object): string {
  const canonical = canonicalJson(JSON.parse(JSON.stringify(content)));
  return Array.from(sha256(canonical), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
}

export function saveCheckpoint(kind: Checkpoint["kind"], states: SavedState[]): Checkpoint {
  const content = { format: 1 as const, kind, states };
  return { ...content, checksum: checksumOf(content) };
}

export function mismatch(saved: string, current: string): SeedingError {
  const fix = "Build the object with the same options as in the run that saved the checkpoint, then restore it.";
  return new SeedingError("checkpoint-mismatch", `The checkpoint is of ${saved}, but this is ${current}. ${fix}`);
}

/**
 * Checks that a checkpoint is intact and of this kind, and returns its states. Any number is a valid state, so only the
 * checksum can reveal damage.
 */
export function openCheckpoint(saved: Checkpoint, kind: Checkpoint["kind"]): [SavedState, ...SavedState[]] {
  if (!isRecord(saved) || !("format" in saved)) {
    const fix = "Pass what toJSON() gave, through JSON.parse if it was stored as text.";
    throw new SeedingError("invalid-checkpoint", `A checkpoint was expected, not ${describe(saved)}. ${fix}`);
  }
  checkFormat(saved.format, "checkpoint");
  const { checksum, ...content } = saved;
  const [first, ...others] = checksum === checksumOf(content) ? saved.states : [];
  if (!first) {
    const fix = "It was changed or cut short after it was saved. Restore an earlier one.";
    throw new SeedingError("invalid-checkpoint", `The checkpoint does not match its checksum. ${fix}`);
  }
  if (saved.kind !== kind) throw mismatch(`kind ${describe(saved.kind)}`, `of kind "${kind}"`);
  return [first, ...others];
}
