// Generators with one mistake each, and the law of `checkSeedGenerator` that must name it.
import { createHash } from "node:crypto";
import {
  DefaultSeedGenerator,
  type GeneratorContext,
  type GeneratorOptions,
  type SeedComponents,
} from "@seedpath/core";
import { type Context, type Key, type Parts, plainGenerator, seedOf } from "./plain-generator.js";

type Factory = (globalSeed: number | bigint | undefined) => object;

interface BrokenGenerator {
  name: string;
  law: string;
  factory: Factory;
}

function broken(name: string, law: string, mistake: Partial<Parts>): BrokenGenerator {
  return { name, law, factory: (globalSeed) => plainGenerator(globalSeed, mistake) };
}

/** The right seed of the wrong key. */
function misreading(name: string, law: string, misread: (key: Key) => object): BrokenGenerator {
  return broken(name, law, { seed: (key) => seedOf({ ...key, ...misread(key) }) });
}

const hashOf = (text: string): number => createHash("sha256").update(text).digest().readUInt32BE(0);

/** It builds its own copies, which core then trusts, and forgets its salt in them. */
class LosesPrivateSalt extends DefaultSeedGenerator {
  readonly #salt: string;

  constructor(options: GeneratorOptions, salt = "") {
    super(options);
    this.#salt = salt;
  }

  protected override computeSeed(_path: string, components: SeedComponents): number {
    return hashOf(JSON.stringify([this.#salt, ...components.map(String)]));
  }

  protected override withContext(context: GeneratorContext): DefaultSeedGenerator {
    return new LosesPrivateSalt(context);
  }
}

class LosesSaltField extends DefaultSeedGenerator {
  readonly salt: string;

  constructor(options: GeneratorOptions, salt = "table") {
    super(options);
    this.salt = salt;
  }

  override deriveSeed(name: string, options?: { perRepetition?: boolean }): number | undefined {
    const seed = super.deriveSeed(name, options);
    return seed === undefined ? seed : hashOf(`${this.salt}:${seed}`);
  }

  protected override withContext(context: GeneratorContext): DefaultSeedGenerator {
    return new LosesSaltField(context);
  }
}

/** A seed that is made from the seed of repetition 0. */
function stepping(name: string, step: (first: number, repetition: number) => number): BrokenGenerator {
  const seed = (key: Key): number =>
    key.repetition === undefined ? seedOf(key) : step(seedOf({ ...key, repetition: 0 }), key.repetition);
  return broken(name, "unrelated-neighbours", { seed });
}

function rewritingPath(name: string, rewrite: (segments: string[]) => string[]): BrokenGenerator {
  return misreading(name, "sensitive-to-path", ({ path }) => ({ path: rewrite(path.split("/")).join("/") }));
}

function fnv1a(text: string): number {
  return Buffer.from(text).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0;
}

let calls = 0;
const processWideLog: Context["log"] = {};

export const brokenGenerators: BrokenGenerator[] = [
  broken("a counter", "determinism", { seed: (key) => seedOf(key) + calls++ }),
  broken("the clock", "determinism", { seed: (key) => seedOf(key) + Date.now() }),
  broken("the clock in seconds", "determinism", { seed: (key) => seedOf(key) + Math.floor(Date.now() / 1000) }),
  broken("the year", "determinism", { seed: (key) => seedOf(key) + new Date().getFullYear() }),
  broken("Math.random", "determinism", { seed: () => Math.floor(Math.random() * 2 ** 31) }),
  broken("numbering components as they come", "call-order", {
    seed: (key, { log }) => seedOf(key) + [...Object.keys(log), key.path].indexOf(key.path),
  }),
  broken("a cache keyed by path alone", "independence", { seed: (key, { log }) => log[key.path] ?? seedOf(key) }),
  broken("a float", "integer-results", { seed: (key) => seedOf(key) / 2 ** 31 }),
  broken("a signed word", "integer-results", { seed: (key) => seedOf(key) << 1 }),
  broken("a promise", "integer-results", { seed: async (key) => seedOf(key) }),
  broken("a bigint", "integer-results", { seed: (key) => BigInt(seedOf(key)) }),
  misreading("an ignored global seed", "sensitive-to-global-seed", () => ({ globalSeed: 1 })),
  misreading("an ignored task", "sensitive-to-task", () => ({ task: "" })),
  misreading("a task without case", "sensitive-to-task", ({ task }) => ({ task: task.toLowerCase() })),
  misreading("a path cut short", "sensitive-to-path", ({ path }) => ({ path: path.slice(0, 64) })),
  misreading("a normalised path", "sensitive-to-path", ({ path }) => ({ path: path.normalize() })),
  rewritingPath("only the last segment", (segments) => segments.slice(-1)),
  rewritingPath("segments in any order", (segments) => segments.sort()),
  rewritingPath("numeric segments dropped", (segments) => segments.filter((segment) => !/^\d+$/.test(segment))),
  rewritingPath("repeated segments dropped", (segments) => [...new Set(segments)]),
  misreading("task 007 as 7", "sensitive-to-task", ({ task }) => ({ task: task.replace(/^0+(?=\d+$)/, "") })),
  misreading("a task as a slug", "sensitive-to-task", ({ task }) => ({ task: task.replaceAll("_", "-") })),
  misreading("a long task by its ends", "sensitive-to-task", ({ task }) => ({
    task: task.length > 200 ? `${task.slice(0, 100)}${task.length}${task.slice(-100)}` : task,
  })),
  broken("a hash modulo 100", "well-spread", { seed: (key) => seedOf(key) % 100 }),
  broken("a hash of 24 bits", "well-spread", { seed: (key) => seedOf(key) & 0xffffff }),
  broken("few seeds, far apart", "well-spread", { seed: (key) => hashOf(String(seedOf(key) % 65_536)) }),
  stepping("a hash plus the repetition", (first, repetition) => first + repetition),
  stepping(
    "a hash plus a multiple of the repetition",
    (first, repetition) => (first + repetition * 1_000_003) % 2 ** 31,
  ),
  stepping("a hash times the repetition", (first, repetition) => (first * (repetition + 1)) % (2 ** 31 - 1)),
  stepping("a hash xor a hash of the repetition", (first, repetition) => first ^ (hashOf(String(repetition)) >>> 1)),
  broken("FNV-1a", "unrelated-neighbours", { seed: (key) => fnv1a(Object.values(key).join(":")) }),
  broken("a log that is full", "long-runs", {
    seed: (key, { log }) => seedOf({ ...key, path: log["episodes/999"] === undefined ? key.path : `${key.path}+` }),
  }),
  misreading("an ignored repetition", "sensitive-to-repetition", () => ({ repetition: undefined })),
  misreading("repetition 0 as none", "sensitive-to-repetition", (key) => ({ repetition: key.repetition || undefined })),
  misreading("task and path run together", "separate-fields", ({ task, path }) => ({ task: task + path, path: "" })),
  misreading("global seed plus repetition", "separate-fields", ({ globalSeed, repetition }) =>
    repetition === undefined ? {} : { globalSeed: BigInt(globalSeed) + BigInt(repetition), repetition: 0 },
  ),
  misreading("a global seed through a double", "large-global-seeds", (key) => ({ globalSeed: Number(key.globalSeed) })),
  broken("no constant seeds", "constant-seeds", { seed: (key, { repetition }) => seedOf({ ...key, repetition }) }),
  broken("0 as unseeded", "zero-is-a-seed", { isDisabled: (globalSeed) => !globalSeed }),
  broken("never disabled", "disabled", { isDisabled: () => false }),
  broken("a plain Error", "required-errors", { refusal: (code) => new Error(code) }),
  broken("a repetition that outlives its task", "required-errors", {
    forTask: (context, task) => ({ ...context, task, prefix: "", log: {} }),
  }),
  broken("a shared log", "fresh-log-per-task", {
    forTask: ({ globalSeed }, task) => ({ globalSeed, task, prefix: "", log: processWideLog }),
  }),
  broken("a log for each repetition", "shared-log-within-task", {
    forRepetition: (context, repetition) => ({ ...context, repetition, log: {} }),
  }),
  broken("the live log", "log-is-a-copy", { readLog: (log) => log }),
  broken("scoping in place", "scoping-leaves-the-original", {
    forRepetition: (context, repetition) => Object.assign(context, { repetition }),
  }),
  broken("a child that forgets its parent", "children", {
    child: (context, name) => ({ ...context, prefix: `${name}/` }),
  }),
  {
    name: "a private salt lost in scoping",
    law: "state-kept-through-scoping",
    factory: (globalSeed) => new LosesPrivateSalt({ globalSeed }, "pepper"),
  },
  {
    name: "a salt field lost in scoping",
    law: "state-kept-through-scoping",
    factory: (globalSeed) => new LosesSaltField({ globalSeed }, "pepper"),
  },
];
