import { SeedingError } from "@seedpath/core";
import { checkFormat, describe, isRecord, sha256 } from "@seedpath/core/internal";
import type { Checkpoint } from "@seedpath/spec/types/checkpoint";

export type { Checkpoint };
export type SavedState = Checkpoint["states"][number];

/** Keys are sorted, because databases and other languages store an object's keys in their own order. */
function checksumOf(content: object): string {
  const canonical = JSON.stringify(content, (_, value: unknown) =>
    isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
  return Array.from(sha256(canonical), (byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
}

export function saveCheckpoint(kind: Checkpoint["kind"], states: SavedState[]): Checkpoint {
  const content = { format: 1 as const, kind, states };
  return { ...content, checksum: checksumOf(content) };
}

export function mismatch(saved: string, current: string): SeedingError {
  const mend = "Build the object as the run that saved it did, then restore.";
  return new SeedingError("checkpoint-mismatch", `The checkpoint is of ${saved}, but this is ${current}. ${mend}`);
}

/** The states of an intact checkpoint of this kind. Any number is a valid state, so only a checksum shows damage. */
export function openCheckpoint(saved: Checkpoint, kind: Checkpoint["kind"]): [SavedState, ...SavedState[]] {
  if (!isRecord(saved) || !("format" in saved)) {
    const mend = "Pass what toJSON() gave, through JSON.parse if it was stored as text.";
    throw new SeedingError("invalid-checkpoint", `A checkpoint was expected, not ${describe(saved)}. ${mend}`);
  }
  checkFormat(saved.format, "checkpoint");
  const { checksum, ...content } = saved;
  const [first, ...others] = checksum === checksumOf(content) ? saved.states : [];
  if (!first) {
    const mend = "It was changed or cut short after it was saved. Restore an earlier one.";
    throw new SeedingError("invalid-checkpoint", `The checkpoint does not match its checksum. ${mend}`);
  }
  if (saved.kind !== kind) throw mismatch(`kind ${describe(saved.kind)}`, `of kind "${kind}"`);
  return [first, ...others];
}
