// The checks that need more than one row: how large the run is, and whether rows or seeds repeat.
import { findCollisions } from "./collisions.js";
import { Column } from "./column.js";
import { MAX_REMEMBERED } from "./input/limits.js";
import { describePlace, type PlaceOrRow } from "./place.js";
import { PlaceIndex } from "./place-index.js";
import type { SeedRow } from "./rows.js";
import { counted, quoted } from "./wording.js";

/** What kind of run a file holds. */
export interface RunSummary {
  /** The global seeds as they are written in the file. A file that holds a single run has only one. */
  global_seeds: string[];
  schemes: string[];
  tasks: number;
  /** How many different repetition indices there are. */
  repetitions: number;
  paths: number;
  /** The paths that have one seed for all repetitions. */
  constant_paths: string[];
}

const EXAMINED_COLLISIONS = 500;
const NAMED_COLLISIONS = 5;

const describeRow = (row: SeedRow): string => describePlace({ ...row, path: null });

const isOneComponent = ([first, second]: PlaceOrRow[]): boolean =>
  first?.task_id === second?.task_id && first?.path === second?.path;

export class Survey {
  readonly #rows = new PlaceIndex();
  /** The distinct seeds, each with the number of its row and of its path. */
  readonly #seeds = new Column(Float64Array);
  readonly #placeOf = new Column(Uint32Array);
  readonly #pathOf = new Column(Uint32Array);
  #seedCount = 0;
  readonly #globalSeeds = new Set<string>();
  readonly #schemes = new Set<string>();
  readonly #repetitions = new Set<number>();
  readonly #paths = new Map<string, { number: number; constant: boolean; varying: boolean }>();
  readonly #warnings = new Map<string, string>();
  #firstSeeded: SeedRow | undefined;
  #firstDoubled: SeedRow | undefined;
  #doubledCount = 0;

  add(row: SeedRow): void {
    if (row.seeds.length > 0) this.#noteRun(row);
    if (this.#rows.size + this.#seedCount >= MAX_REMEMBERED) {
      const limit = `more rows and seeds than the limit of ${MAX_REMEMBERED}`;
      const effect = `from line ${row.line} on, tasks, doubled rows and shared seeds are not counted`;
      this.#warn("limit", () => `The file has ${limit}. Every seed is still derived again, but ${effect}.`);
      return;
    }
    const task = this.#rows.tasks.add(row.task_id);
    if (row.rep_index !== null) this.#repetitions.add(row.rep_index);
    const place = this.#addNew(task, row.rep_index, null);
    if (place < 0) {
      this.#firstDoubled ??= row;
      this.#doubledCount++;
      return;
    }
    for (const { path, seed, constant = false } of row.seeds) {
      const pathNumber = this.#notePath(row, path, constant);
      // A constant seed is on each of its task's rows, and counts once.
      const owner = constant ? this.#addNew(task, null, path) : place;
      if (owner < 0) continue;
      this.#seeds.set(this.#seedCount, seed);
      this.#placeOf.set(this.#seedCount, owner);
      this.#pathOf.set(this.#seedCount++, pathNumber);
    }
    const onlyConstant = row.rep_index !== null && row.seeds.length > 0 && row.seeds.every(({ constant }) => constant);
    // A marked entry without a path records that this task already had a row with only constant seeds.
    if (onlyConstant && this.#addNew(task, null, null, true) < 0) {
      const problem = `line ${row.line} (${describeRow(row)}) has only constant seeds, and so does an earlier repetition`;
      this.#warn("copies", () => `Repetitions share all their seeds: ${problem}.`);
    }
  }

  finish(): RunSummary & { warnings: string[] } {
    if (this.#firstDoubled) {
      const first = `line ${this.#firstDoubled.line} (${describeRow(this.#firstDoubled)})`;
      const count = counted(this.#doubledCount, "doubled row");
      this.#warn("doubled", () => `${count}: the same task and repetition appears more than once, first at ${first}.`);
    }
    this.#noteCollisions();
    return {
      global_seeds: [...this.#globalSeeds],
      schemes: [...this.#schemes],
      tasks: this.#rows.tasks.values.length,
      repetitions: this.#repetitions.size,
      paths: this.#paths.size,
      constant_paths: [...this.#paths].filter(([, { constant }]) => constant).map(([path]) => path),
      warnings: [...this.#warnings.values()],
    };
  }

  /** Adds an entry and returns its number, or -1 if the entry already existed. */
  #addNew(task: number, repIndex: number | null, path: string | null, marked = false): number {
    const next = this.#rows.size;
    return this.#rows.add(task, repIndex, path, marked) === next ? next : -1;
  }

  #warn(kind: string, write: () => string): void {
    if (!this.#warnings.has(kind)) this.#warnings.set(kind, write());
  }

  #noteRun(row: SeedRow): void {
    const { line, scheme, global_seed } = row;
    if (typeof global_seed !== "string") return;
    const first = this.#firstSeeded ?? row;
    if (first !== row && first.global_seed === global_seed && first.scheme === scheme) return;
    this.#firstSeeded = first;
    const isNews =
      (this.#globalSeeds.size === 1 && first.global_seed !== global_seed) ||
      (this.#schemes.size === 1 && first.scheme !== scheme);
    if (this.#globalSeeds.size < MAX_REMEMBERED) this.#globalSeeds.add(global_seed);
    this.#schemes.add(scheme);
    if (!isNews) return;
    const run = (of: SeedRow): string => `the global seed ${of.global_seed} and the scheme ${of.scheme}`;
    this.#warn(
      `mixed ${line}`,
      () => `The file mixes runs: line ${line} has ${run(row)}, an earlier one ${run(first)}.`,
    );
  }

  #notePath(row: SeedRow, path: string, constant: boolean): number {
    let use = this.#paths.get(path);
    if (!use) {
      use = { number: this.#paths.size, constant: false, varying: false };
      this.#paths.set(path, use);
    }
    const wasOtherKind = constant ? use.varying && !use.constant : use.constant && !use.varying;
    if (wasOtherKind && row.seeds.filter((seed) => seed.path === path).length === 1) {
      const change = constant ? "constant, and was per-repetition" : "per-repetition, and was constant";
      const problem = `at line ${row.line} the path ${quoted(path)} is ${change} before`;
      this.#warn("kinds", () => `Some repetitions share a seed and others do not: ${problem}.`);
    }
    use[constant ? "constant" : "varying"] = true;
    return use.number;
  }

  #noteCollisions(): void {
    const { count, named } = findCollisions(this.#seeds.first(this.#seedCount), EXAMINED_COLLISIONS);
    const paths = [...this.#paths.keys()];
    const examples = named.map(({ seed, positions }) => {
      const places = positions.slice(0, 2).map((position) => ({
        ...this.#rows.at(this.#placeOf.get(position)),
        path: paths[this.#pathOf.get(position)] as string,
      }));
      return { text: `${seed} is the seed of ${places.map(describePlace).join(" and of ")}`, places };
    });
    const shared = examples.find(({ places }) => isOneComponent(places));
    if (shared) this.#warn("shared", () => `Repetitions share a seed: ${shared.text}.`);
    const colliding = examples.filter(({ places }) => !isOneComponent(places)).slice(0, NAMED_COLLISIONS);
    if (colliding.length === 0) return;
    const advice = this.#schemes.has("classic") ? " The wide scheme avoids this." : "";
    const list = colliding.map(({ text }) => text).join("; ");
    this.#warn(
      "collisions",
      () => `${counted(count, "seed collision")}: different components have the same seed. ${list}.${advice}`,
    );
  }
}
