import fc from "fast-check";
import {
  call,
  count,
  decimal,
  type FuzzInputs,
  generatorFields,
  index,
  listOf,
  mostly,
  object,
  orNull,
  text,
  word,
} from "./values.js";

const draws = count(1, 8);
const point = { root_seed: index, index };
const named = { ...generatorFields, name: text };

/** 0 and 2^31 - 1 are the two outputs that rule episodes-5 rejects. Four that it accepts make sure of an answer. */
const solverOutputs = fc
  .tuple(listOf(fc.oneof(word, fc.constantFrom("0", "2147483647")), 0, 5), listOf(count(1, 2 ** 31 - 2), 4, 4))
  .map((lists) => lists.flat());

export const episodes: FuzzInputs = (can) => {
  const seed = mostly(word, decimal(2n ** 32n, 2n ** 53n - 1n), ...(can("negative-index") ? [count(-9, -1)] : []));
  const start = mostly(orNull(index), decimal(2n ** 53n - 2n, 2n ** 53n));
  return fc.oneof(
    call("episode_seeds", object(point)),
    call("episode_generator", object({ ...point, draws })),
    call("actions", object({ ...point, choices: decimal(1n, 2n ** 53n - 1n), draws })),
    call("spawn", object({ seed, spawns: count(1, 3), draws })),
    call(
      "resets",
      object({ source_seed: word, built_before: count(0, 2), seeds: listOf(fc.option(seed, { freq: 2 }), 1, 4) }),
    ),
    call("solver_seeds", object({ outputs: solverOutputs })),
    call("episodes", object({ ...named, resets: listOf(start, 1, 5) })),
    call("vector", object({ ...named, lengths: listOf(count(1, 4), 1, 3), steps: count(0, 6) })),
  );
};
