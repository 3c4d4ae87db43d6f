import type { Mutant } from "../mutant.js";

type Mistake = [name: string, file: string, find: string, replace: string];

const needingMt19937: Mistake[] = [
  ["spawns-from-0", "source", "++this.#state.spawn_count", "this.#state.spawn_count++"],
  ["seed-plus-spawn", "source", "[this.#state.seed, ++", "[this.#state.seed + ++"],
  [
    "seed-wrapped",
    "source",
    "if (isIndex(value) && value < 2 ** 32) return value;",
    "if (isIndex(value)) return value >>> 0;",
  ],
  ["two-spawns-each", "seeding", "const rng = source.spawn();", "const rng = source.spawn(); source.spawn();"],
  ["generator-not-kept", "seeding", "kept = rng;", ""],
  ["seeded-through-seed-seq", "seeding", "new Mt19937(checkSeed(value))", "Mt19937.fromSeedSeq([checkSeed(value)])"],
  ["solver-seeds-from-0", "solver-seeds", "uniformInt(1,", "uniformInt(0,"],
  ["solver-seeds-by-modulo", "solver-seeds", "rng.uniformInt(1, 2147483647)", "1 + (rng.nextUint32() % 2147483647)"],
  [
    "solver-seeds-unrejected",
    "solver-seeds",
    "rng.uniformInt(1, 2147483647)",
    "1 + Number((BigInt(rng.nextUint32()) * 2147483647n) >> 32n)",
  ],
  [
    "solver-seeds-sorted",
    "solver-seeds",
    "randomseedshift: draw(), lpseed: draw()",
    "lpseed: draw(), randomseedshift: draw()",
  ],
  ["generator-cut-to-32-bits", "episodes", "Math.floor(seed / 2 ** 32)", "0"],
];

/** `episodes` has all the cases of `episode-seeds`, so it catches these too. */
const byPath: Mistake[] = [
  ["root-plus-index", "episodes", "rootSeed, { spawnKey: [index] }", "rootSeed + index"],
  ["index-as-entropy", "episodes", "rootSeed, { spawnKey: [index] }", "[rootSeed, index]"],
  ["index-cut-to-32-bits", "episodes", "spawnKey: [index]", "spawnKey: [index >>> 0]"],
  ["root-0-as-none", "episodes", "if (rootSeed !== undefined)", "if (rootSeed)"],
  ["actions-share-the-seed", "episodes", "top53Bits(2)", "top53Bits(0)"],
  ["episodes-from-1", "episodes", "#nextIndex = 0", "#nextIndex = 1"],
  ["direct-start-not-counted", "episodes", "this.#nextIndex = episode.index + 1", "this.#nextIndex++"],
  ["constant-by-default", "episodes", "perRepetition = true", "perRepetition = false"],
  ["disabled-as-0", "episodes", "name, { perRepetition });", "name, { perRepetition }) ?? 0;"],
  ["index-0-as-none", "gym-environment", "peek(options.episode)", "peek(options.episode || undefined)"],
  ["members-from-1", "vector-environment", "index}` })", "index + 1}` })"],
  ["autoreset-repeats", "vector-environment", "member.episodes.peek() }", "member.episodes.current }"],
];

const caughtBy = (profile: string, mistakes: Mistake[]): Mutant[] =>
  mistakes.map(([name, file, find, replace]) => ({ name, profile, file: `packages/rl/src/${file}.ts`, find, replace }));

export default [...caughtBy("episodes", needingMt19937), ...caughtBy("episode-seeds", byPath)];
