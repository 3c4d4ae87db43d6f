// Gives a number to each distinct combination of task, repetition and path in a file, so that the data about each can
// be stored in typed arrays. A Map with an object for each seed takes fifty times the memory, which rules out files
// with millions of seeds.
import { Column } from "./column.js";
import type { PlaceOrRow } from "./place.js";

/** Numbers distinct values from 0 up, in the order in which they first come. */
export class Numbering<T> {
  readonly values: T[] = [];
  readonly #numbers = new Map<T, number>();

  /** Returns the value's number, or -1 if the value has not been added. */
  find(value: T): number {
    return this.#numbers.get(value) ?? -1;
  }

  add(value: T): number {
    const known = this.#numbers.get(value);
    if (known !== undefined) return known;
    this.#numbers.set(value, this.values.length);
    return this.values.push(value) - 1;
  }
}

const NO_REPETITION = -1;

/** The multipliers are those of MurmurHash3, which is in the public domain. */
function hashOf(task: number, repetition: number, label: number): number {
  const mixed = Math.imul(Math.imul(task, 0xcc9e2d51) ^ repetition, 0x1b873593) ^ label;
  const spread = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  return spread ^ (spread >>> 13) ^ (repetition / 2 ** 32);
}

/**
 * A place is a task, a repetition or none, and a path or none. `marked` tells apart two places that are otherwise the
 * same, such as a row's constant seed and its per-repetition seed of one path.
 */
export class PlaceIndex {
  readonly tasks = new Numbering<string>();
  readonly #paths = new Numbering<string | null>();
  readonly #taskOf = new Column(Uint32Array);
  readonly #repetitionOf = new Column(Float64Array);
  /** Twice the path's number, plus 1 when the place is marked. */
  readonly #labelOf = new Column(Uint32Array);
  /** A hash table with linear probing. A slot holds a place's number plus 1, or 0 when it is free. */
  #slots = new Uint32Array(64);
  size = 0;

  /** The number of a place, or -1. `task` is a number from `tasks`. */
  find(task: number, repIndex: number | null, path: string | null, marked = false): number {
    const label = 2 * this.#paths.find(path) + Number(marked);
    return (this.#slots[this.#slotOf(task, repIndex ?? NO_REPETITION, label)] as number) - 1;
  }

  /** The number of a place. A new place gets the number that `size` had before. */
  add(task: number, repIndex: number | null, path: string | null, marked = false): number {
    if (2 * this.size > this.#slots.length) this.#grow();
    const repetition = repIndex ?? NO_REPETITION;
    const label = 2 * this.#paths.add(path) + Number(marked);
    const slot = this.#slotOf(task, repetition, label);
    if (this.#slots[slot] === 0) {
      this.#taskOf.set(this.size, task);
      this.#repetitionOf.set(this.size, repetition);
      this.#labelOf.set(this.size, label);
      this.#slots[slot] = ++this.size;
    }
    return (this.#slots[slot] as number) - 1;
  }

  at(place: number): PlaceOrRow {
    const repetition = this.#repetitionOf.get(place);
    return {
      task_id: this.tasks.values[this.#taskOf.get(place)] as string,
      rep_index: repetition === NO_REPETITION ? null : repetition,
      path: this.#paths.values[this.#labelOf.get(place) >>> 1] as string | null,
    };
  }

  isMarked(place: number): boolean {
    return this.#labelOf.get(place) % 2 === 1;
  }

  /** The number of the place with this one's task and path and no repetition, or -1. */
  withoutRepetition(place: number): number {
    return (this.#slots[this.#slotOf(this.#taskOf.get(place), NO_REPETITION, this.#labelOf.get(place))] as number) - 1;
  }

  /** The slot that holds this place, or else the free one where it belongs. */
  #slotOf(task: number, repetition: number, label: number): number {
    const mask = this.#slots.length - 1;
    for (let slot = hashOf(task, repetition, label) & mask; ; slot = (slot + 1) & mask) {
      const place = (this.#slots[slot] as number) - 1;
      if (place < 0) return slot;
      const isSame =
        this.#taskOf.get(place) === task &&
        this.#labelOf.get(place) === label &&
        this.#repetitionOf.get(place) === repetition;
      if (isSame) return slot;
    }
  }

  #grow(): void {
    this.#slots = new Uint32Array(4 * this.#slots.length);
    for (let place = 0; place < this.size; place++) {
      const slot = this.#slotOf(this.#taskOf.get(place), this.#repetitionOf.get(place), this.#labelOf.get(place));
      this.#slots[slot] = place + 1;
    }
  }
}
