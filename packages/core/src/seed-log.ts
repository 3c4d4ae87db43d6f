/** One distinct derivation. */
export interface SeedRecord {
  readonly path: string;
  /** `undefined` for a constant seed, which belongs to every repetition. */
  readonly repIndex: number | undefined;
  readonly seed: number;
}

interface Entry {
  record: SeedRecord;
  firstSeen: number;
  lastSeen: number;
}

/**
 * The most records that wait to be merged. It is small enough that a loop over one path stays within a few megabytes.
 */
const MAX_PENDING = 32_768;

function latestOf(entries: Entry[]): Record<string, number> {
  // The first list fixes the order of the keys and the second their values.
  const firstThenLatest = [...entries, ...entries.toSorted((a, b) => a.lastSeen - b.lastSeen)];
  return Object.fromEntries(firstThenLatest.map(({ record }) => [record.path, record.seed]));
}

/** The derivations of one task. Appending is the hot path, so repeats are only merged on a read or in batches. */
export class SeedLog {
  #pending: SeedRecord[] = [];
  /** The distinct derivations by repetition, so that reading one repetition does not cost as much as all. */
  #distinct: Map<number | undefined, Map<string, Entry>> | undefined;
  #count = 0;

  get isEmpty(): boolean {
    return this.#count + this.#pending.length === 0;
  }

  append(record: SeedRecord): void {
    if (this.#pending.push(record) >= MAX_PENDING) this.#merge();
  }

  /** Every distinct derivation, in the order in which each was first made. */
  records(): SeedRecord[] {
    return this.#entries().map(({ record }) => ({ ...record }));
  }

  /** The latest seed of each path. */
  latest(): Record<string, number> {
    return latestOf(this.#entries());
  }

  /** The latest seed of each path, among the constant seeds and those of one repetition. */
  latestIn(repIndex: number | undefined): Record<string, number> {
    return latestOf(this.#entries(new Set([undefined, repIndex])));
  }

  #entries(repetitions?: Set<number | undefined>): Entry[] {
    const distinct = this.#merge();
    return [...(repetitions ?? distinct.keys())]
      .flatMap((repIndex) => [...(distinct.get(repIndex)?.values() ?? [])])
      .sort((a, b) => a.firstSeen - b.firstSeen);
  }

  #merge(): Map<number | undefined, Map<string, Entry>> {
    this.#distinct ??= new Map();
    for (const record of this.#pending) {
      const entries = this.#distinct.get(record.repIndex) ?? new Map<string, Entry>();
      this.#distinct.set(record.repIndex, entries);
      const key = `${record.seed}:${record.path}`;
      entries.set(key, { record, firstSeen: entries.get(key)?.firstSeen ?? this.#count, lastSeen: this.#count++ });
    }
    this.#pending = [];
    return this.#distinct;
  }
}
