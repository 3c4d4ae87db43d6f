// Hands out sample indices, so that asking twice gives two samples and a retry keeps its seed. Rule calls-9 defines it.
import { sha256 } from "@seedpath/core/internal";

/**
 * A run remembers every distinct request, so it stores only 96 bits of each one's hash. A longer slice would keep the
 * whole hash in memory, because V8 copies a slice only up to this length and otherwise points into the original string.
 */
export const compactKey = (text: string): string => sha256(text).slice(0, 12);

export class Samples {
  /** For each key, one more than the highest index that was ever taken. */
  readonly #next = new Map<string, number>();
  /** The lower indices that are free again, highest first. */
  readonly #freed = new Map<string, number[]>();

  /** How many indices are held. */
  held(key: string): number {
    return (this.#next.get(key) ?? 0) - (this.#freed.get(key)?.length ?? 0);
  }

  lowestFree(key: string): number {
    return this.#freed.get(key)?.at(-1) ?? this.#next.get(key) ?? 0;
  }

  /** Takes the lowest index that is free, and gives it. */
  take(key: string): number {
    const index = this.lowestFree(key);
    const freed = this.#freed.get(key);
    if (!freed) this.#next.set(key, index + 1);
    else if (freed.length === 1) this.#freed.delete(key);
    else freed.pop();
    return index;
  }

  release(key: string, index: number): void {
    const freed = this.#freed.get(key) ?? [];
    freed.splice(freed.findLastIndex((other) => other > index) + 1, 0, index);
    this.#freed.set(key, freed);
    if (this.held(key) > 0) return;
    this.#next.delete(key);
    this.#freed.delete(key);
  }
}
