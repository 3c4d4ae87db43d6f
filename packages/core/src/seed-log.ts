/** One distinct derivation. */
export interface SeedRecord {
  readonly path: string;
  /** `undefined` for a constant seed, which belongs to every repetition. */
  readonly repIndex: number | undefined;
  readonly seed: number;
}

interface Entry {
  record: SeedRecord;
  lastSeen: number;
}

/** Small enough that a loop over one path stays within a few megabytes. */
const MAX_PENDING = 32_768;

/** The derivations of one task. Appending is the hot path, so repeats are only merged on a read or in batches. */
export class SeedLog {
  #pending: SeedRecord[] = [];
  #distinct: Map<string, Entry> | undefined;
  #count = 0;

  append(record: SeedRecord): void {
    if (this.#pending.push(record) >= MAX_PENDING) this.#merge();
  }

  /** Every distinct derivation, in the order in which each was first made. */
  records(): SeedRecord[] {
    return [...this.#merge()].map(({ record }) => ({ ...record }));
  }

  /** The latest seed of each path, among the records that `include` accepts. */
  latest(include: (record: SeedRecord) => boolean): Record<string, number> {
    const entries = [...this.#merge()].filter(({ record }) => include(record));
    // The first list fixes the order of the keys and the second their values.
    const firstThenLatest = [...entries, ...entries.toSorted((a, b) => a.lastSeen - b.lastSeen)];
    return Object.fromEntries(firstThenLatest.map(({ record }) => [record.path, record.seed]));
  }

  #merge(): Iterable<Entry> {
    this.#distinct ??= new Map();
    for (const record of this.#pending) {
      this.#distinct.set(`${record.repIndex}:${record.seed}:${record.path}`, { record, lastSeen: this.#count++ });
    }
    this.#pending = [];
    return this.#distinct.values();
  }
}
