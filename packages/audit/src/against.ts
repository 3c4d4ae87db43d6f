// Compares a run with a plan. The run must have each of the plan's rows once, with exactly that row's seeds.
import { causeOfChange, runKey } from "./cause.js";
import { Column } from "./column.js";
import { InputError } from "./input/errors.js";
import { MAX_REMEMBERED } from "./input/limits.js";
import { nameOf, type Source } from "./input/text.js";
import { describePlace } from "./place.js";
import { Numbering, PlaceIndex } from "./place-index.js";
import { type RecordedSeed, rowBatches, type SeedRow } from "./rows.js";

/** One way in which a run differs from its plan. */
export interface PlanDifference {
  kind: "missing" | "extra" | "doubled" | "different";
  /** The line of the run, or null for a row that the run lacks. */
  line: number | null;
  task_id: string;
  /** The repetition of the row, for a constant seed too. */
  rep_index: number | null;
  /** Null when a whole row is missing, extra or doubled. */
  path: string | null;
  planned?: number;
  recorded?: number;
  /** For a seed that differs, a readable explanation, such as `now constant`. */
  cause?: string;
}

/** How many differences of each kind there are. A whole row counts as one. */
export type PlanCounts = Record<PlanDifference["kind"], number>;

/**
 * A plan, held in a `PlaceIndex`. Each row has an entry in the index, and the entries of its seeds directly follow it.
 * The entries of constant seeds are marked.
 */
export class Plan {
  readonly #places = new PlaceIndex();
  /** A seed's entry holds the seed, and a row's entry holds the number of seeds in that row. */
  readonly #values = new Column(Float64Array);
  readonly #runs = new Numbering<string>();
  readonly #runOf = new Column(Uint32Array);
  readonly #found = new Column(Uint8Array);

  static async read(source: Source): Promise<Plan> {
    const plan = new Plan();
    const refusal = (problem: string): InputError => new InputError(`${nameOf(source)}: ${problem}`);
    for await (const rows of rowBatches(source)) {
      for (const row of rows) {
        if (plan.#places.size + row.seeds.length >= MAX_REMEMBERED) {
          throw refusal(`the plan has more rows and seeds than the limit of ${MAX_REMEMBERED}.`);
        }
        if (!plan.#add(row))
          throw refusal(`line ${row.line}: the plan has ${describePlace({ ...row, path: null })} twice.`);
      }
    }
    if (plan.#places.size === 0) throw refusal("the plan is empty.");
    return plan;
  }

  /** The differences that one row of the run shows. */
  compare(row: SeedRow): PlanDifference[] {
    const { line, task_id, rep_index } = row;
    const where = { line, task_id, rep_index };
    const task = this.#places.tasks.find(task_id);
    const start = this.#places.find(task, rep_index, null);
    if (start < 0) return [{ kind: "extra", ...where, path: null }];
    if (this.#found.get(start)) return [{ kind: "doubled", ...where, path: null }];
    this.#found.set(start, 1);

    // Seeds that agree with the plan are matched first, because a row may have both a constant and a per-repetition
    // seed for the same path.
    const unequal = row.seeds.filter((seed) => this.#take(task, rep_index, seed, true) < 0);
    const differences = unequal.map((seed): PlanDifference => {
      const { path, seed: recorded, constant } = seed;
      const place = this.#take(task, rep_index, seed, false);
      if (place < 0) return { kind: "extra", ...where, path, recorded };
      const planned = {
        run: this.#runs.values[this.#runOf.get(start)] as string,
        constant: this.#places.isMarked(place),
      };
      const cause = causeOfChange(planned, { run: runKey(row), constant });
      return { kind: "different", ...where, path, planned: this.#values.get(place), recorded, cause };
    });
    for (let place = start + 1; place <= start + this.#values.get(start); place++) {
      if (this.#found.get(place)) continue;
      differences.push({
        kind: "missing",
        ...where,
        path: this.#places.at(place).path,
        planned: this.#values.get(place),
      });
    }
    return differences;
  }

  /** The rows that `compare` was never given. */
  *missingRows(): Iterable<PlanDifference> {
    for (let start = 0; start < this.#places.size; start += this.#values.get(start) + 1) {
      if (!this.#found.get(start)) yield { kind: "missing", line: null, ...this.#places.at(start) };
    }
  }

  /** Gives false when the plan already has this row. */
  #add(row: SeedRow): boolean {
    const task = this.#places.tasks.add(row.task_id);
    const start = this.#places.size;
    if (this.#places.add(task, row.rep_index, null) !== start) return false;
    this.#values.set(start, row.seeds.length);
    this.#runOf.set(start, this.#runs.add(runKey(row)));
    for (const { path, seed, constant } of row.seeds) {
      this.#values.set(this.#places.add(task, row.rep_index, path, constant === true), seed);
    }
    return true;
  }

  /**
   * Finds an entry of the plan that has this seed's path and is not matched yet, and marks it as matched. It prefers an
   * entry of the same kind, constant or not. It returns -1 if none is left.
   */
  #take(task: number, repIndex: number | null, { path, seed, constant }: RecordedSeed, mustAgree: boolean): number {
    for (const marked of [constant === true, constant !== true]) {
      const place = this.#places.find(task, repIndex, path, marked);
      if (place < 0 || this.#found.get(place) || (mustAgree && this.#values.get(place) !== seed)) continue;
      this.#found.set(place, 1);
      return place;
    }
    return -1;
  }
}
