// Seeds that live in a SQLite file. Each is drawn at random on first use and looked up from then on, so the file,
// and not the global seed alone, reproduces a run. It implements the whole contract, without the default generator.
// Check it: npx seedpath conform --generator examples/sqlite-generator.js
import { randomInt } from "node:crypto";
import { join } from "node:path";
import sqlite from "node-sqlite3-wasm";
import { SeedGenerator, SeedingError } from "seedpath";

const NO_REPETITION = -1;

export function openSeedDatabase(file) {
  const database = new sqlite.Database(file);
  database.exec(`CREATE TABLE IF NOT EXISTS seeds (
    global_seed TEXT, task TEXT, repetition INTEGER, path TEXT, seed INTEGER NOT NULL,
    PRIMARY KEY (global_seed, task, repetition, path))`);
  return database;
}

function storedSeed(database, key) {
  const select = "SELECT seed FROM seeds WHERE (global_seed, task, repetition, path) = (?, ?, ?, ?)";
  const insert = "INSERT INTO seeds VALUES (?, ?, ?, ?, ?) RETURNING seed";
  return (database.get(select, key) ?? database.all(insert, [...key, randomInt(2 ** 31)])[0]).seed;
}

export class SqliteGenerator extends SeedGenerator {
  #state;

  constructor({ database, globalSeed, taskId, repIndex, log = [] }) {
    super();
    this.#state = { database, globalSeed: globalSeed ?? undefined, taskId, repIndex, log };
  }

  get globalSeed() {
    return this.#state.globalSeed;
  }

  get seedLog() {
    return Object.fromEntries(this.#state.log.map(({ path, seed }) => [path, seed]));
  }

  /** `buildManifest` needs each seed with its repetition. */
  get records() {
    return structuredClone(this.#state.log);
  }

  forTask(taskId) {
    return new SqliteGenerator({ ...this.#state, taskId: String(taskId), repIndex: undefined, log: [] });
  }

  forRepetition(repIndex) {
    return new SqliteGenerator({ ...this.#state, repIndex });
  }

  deriveSeed(path, { perRepetition = true } = {}) {
    const { database, globalSeed, taskId, repIndex, log } = this.#state;
    if (globalSeed === undefined) return undefined;
    if (taskId === undefined) throw new SeedingError("missing-task", "Call forTask(id) first.");
    if (perRepetition && repIndex === undefined) {
      throw new SeedingError("missing-repetition", "Call forRepetition(index) first.");
    }
    const seed = storedSeed(database, [String(globalSeed), taskId, perRepetition ? repIndex : NO_REPETITION, path]);
    log.push({ path, repIndex: perRepetition ? repIndex : undefined, seed });
    return seed;
  }

  /** The log is shared by all repetitions, and this shows only the seeds of one. */
  gatherConfig() {
    const { taskId, repIndex, log } = this.#state;
    const own = log.filter((record) => record.repIndex === undefined || record.repIndex === repIndex);
    const seeds = Object.fromEntries(own.map(({ path, seed }) => [path, seed]));
    return { ...super.gatherConfig(), seeds, task_id: taskId ?? null, rep_index: repIndex ?? null };
  }
}

/** `seedpath conform` lends a folder that both its processes share. Anywhere else the seeds stay in memory. */
function openScratchDatabase() {
  const folder = process.env.SEEDPATH_SCRATCH;
  const database = openSeedDatabase(folder ? join(folder, "seeds.sqlite") : ":memory:");
  database.exec("PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE");
  process.on("exit", () => database.close());
  return database;
}

let scratch;

/** For `seedpath conform`, whose made-up seeds do not belong in an experiment's file. */
export default function scratchGenerator(globalSeed) {
  scratch ??= openScratchDatabase();
  return new SqliteGenerator({ database: scratch, globalSeed });
}
