import { describe } from "@seedpath/core/internal";
import { checkOptionNames, checkSize, type Integer, isInteger, repeat } from "../checks.js";
import { streamError } from "../errors.js";
import { type Items, isList } from "../items.js";
import { checkSaved, damaged, readDecimal } from "../saved.js";
import { freshEntropy, joinWords, toWords } from "../words.js";
import { expandPool, mixPool, POOL_SIZE } from "./seed-mixing.js";

/** A non-negative integer of any size, or a list of them. */
export type Entropy = Integer | Items<Integer>;

/** A `SeedSequence` as JSON. Integers of any size are decimal strings. */
export interface SavedSeedSequence {
  format: 1;
  kind: "seed_sequence";
  entropy: string | string[];
  spawn_key: string[];
  n_children_spawned: number;
}

const NO_KEY: readonly Integer[] = Object.freeze([]);

function checkedPart(value: unknown, name: string): Integer {
  if (isInteger(value) && value >= 0) return value;
  const fix = "Pass a safe integer or a bigint from 0 up.";
  throw streamError("invalid-stream-seed", `${name} is ${describe(value)}. ${fix}`);
}

function checkedParts(values: unknown, name: string): readonly Integer[] {
  if (!isList(values)) throw streamError("invalid-stream-seed", `The ${name} is ${describe(values)}. Pass an array.`);
  const parts: Integer[] = [];
  for (let index = 0; index < values.length; index++) parts.push(checkedPart(values[index], `A part of the ${name}`));
  return Object.freeze(parts);
}

function append(words: number[], parts: readonly Integer[]): number[] {
  for (const part of parts) for (const word of toWords(part)) words.push(word);
  return words;
}

function assemble(entropy: Integer | readonly Integer[], spawnKey: readonly Integer[]): number[] {
  const words = typeof entropy === "object" ? append([], entropy) : toWords(entropy);
  if (spawnKey.length === 0) return words;
  // Without the padding, a short seed with a key would equal a longer seed without one.
  while (words.length < POOL_SIZE) words.push(0);
  return append(words, spawnKey);
}

function readInteger(text: unknown, field: string): Integer {
  const value = readDecimal(text, field);
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

function readIntegers(texts: unknown, field: string): Integer[] {
  if (!Array.isArray(texts)) throw damaged(field, texts, "an array of decimal strings");
  return Array.from(texts, (text) => readInteger(text, field));
}

/**
 * `numpy.random.SeedSequence`: turns a seed of any size into well-mixed words, and into independent children.
 *
 * @example
 * ```ts
 * new SeedSequence(42).spawn(3)[2]?.generateState(2); // => [233227757, 2701265274]
 * ```
 * @throws A `SeedingError` for a negative seed, or one that is no integer.
 */
export class SeedSequence {
  /** The seed that you gave, or the 128 fresh bits that were used if you gave none. Log it to replay the run. */
  readonly entropy: Integer | readonly Integer[];
  /** Where this sequence stands in the tree of spawns. Empty at the root. */
  readonly spawnKey: readonly Integer[];
  readonly #pool: number[];
  #childrenSpawned = 0;

  constructor(entropy?: Entropy | null, options?: { spawnKey?: Items<Integer> }) {
    if (options !== undefined) checkOptionNames(options, ["spawnKey"], "SeedSequence");
    this.entropy = isList(entropy) ? checkedParts(entropy, "seed") : checkedPart(entropy ?? freshEntropy(), "The seed");
    this.spawnKey = options?.spawnKey === undefined ? NO_KEY : checkedParts(options.spawnKey, "spawn key");
    this.#pool = mixPool(assemble(this.entropy, this.spawnKey));
  }

  /** The first `count` words, the same at every call. A 64-bit word is two 32-bit words, the low one first. */
  generateState(count: number, type?: "uint32"): number[];
  generateState(count: number, type: "uint64"): bigint[];
  generateState(count: number, type: "uint32" | "uint64" = "uint32"): Integer[] {
    checkSize(count, "The number of words");
    if (type === "uint32") return expandPool(this.#pool, count);
    if (type !== "uint64") {
      throw streamError("invalid-options", `The word type is ${describe(type)}. Pass "uint32" or "uint64".`);
    }
    const words = expandPool(this.#pool, 2 * count);
    return repeat(count, (index) => joinWords(words[2 * index] as number, words[2 * index + 1] as number));
  }

  /** The next `count` children. Child k has this sequence's entropy, and its spawn key followed by k. */
  spawn(count: number): SeedSequence[] {
    checkSize(count, "The number of children");
    return repeat(
      count,
      () => new SeedSequence(this.entropy, { spawnKey: [...this.spawnKey, this.#childrenSpawned++] }),
    );
  }

  /** An independent copy, which will spawn the same children. */
  clone(): SeedSequence {
    const copy = new SeedSequence(this.entropy, { spawnKey: this.spawnKey });
    copy.#childrenSpawned = this.#childrenSpawned;
    return copy;
  }

  /** The sequence as JSON, for `fromJSON`. */
  toJSON(): SavedSeedSequence {
    return {
      format: 1,
      kind: "seed_sequence",
      entropy: typeof this.entropy === "object" ? this.entropy.map(String) : String(this.entropy),
      spawn_key: this.spawnKey.map(String),
      n_children_spawned: this.#childrenSpawned,
    };
  }

  /** Restores what `toJSON` saved. */
  static fromJSON(saved: SavedSeedSequence): SeedSequence {
    checkSaved(saved, "seed_sequence", ["entropy", "spawn_key", "n_children_spawned"]);
    const { entropy, spawn_key, n_children_spawned: spawned } = saved;
    if (!Number.isSafeInteger(spawned) || spawned < 0) throw damaged("n_children_spawned", spawned, "a count");
    const sequence = new SeedSequence(
      Array.isArray(entropy) ? readIntegers(entropy, "entropy") : readInteger(entropy, "entropy"),
      { spawnKey: readIntegers(spawn_key, "spawn_key") },
    );
    sequence.#childrenSpawned = spawned;
    return sequence;
  }
}
