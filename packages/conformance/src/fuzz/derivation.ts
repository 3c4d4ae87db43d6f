import fc, { type Arbitrary } from "fast-check";
import {
  type CanRepresent,
  call,
  decimal,
  type FuzzInputs,
  floatBits,
  globalSeed,
  index,
  listOf,
  mostly,
  nearlyAnInteger,
  object,
  orNull,
  scheme,
  script,
  text,
  textWithLoneSurrogate,
} from "./values.js";

const wrongType = fc.oneof(
  fc.boolean(),
  fc.integer().map((whole) => ({ float: floatBits(whole + 0.5) })),
);

function oddFields(can: CanRepresent): Record<string, Arbitrary<unknown>>[] {
  const fields: Record<string, Arbitrary<unknown>>[] = [];
  if (can("lone-surrogate")) fields.push({ task: textWithLoneSurrogate }, { path: textWithLoneSurrogate });
  if (can("negative-index")) fields.push({ repetition: decimal(-(2n ** 31n), -1n) });
  if (can("wrong-type")) {
    fields.push(...["global_seed", "task", "repetition", "path"].map((field) => ({ [field]: wrongType })));
  }
  return [...fields, { repetition: decimal(2n ** 53n, 2n ** 63n - 1n) }];
}

export const derivation: FuzzInputs = (can) => {
  const valid = { global_seed: globalSeed, task: text, repetition: orNull(index), path: text };
  return call("derive", mostly(object(valid), ...oddFields(can).map((field) => object({ ...valid, ...field }))));
};

/** Names repeat, so that log entries are overwritten. */
const name = fc.oneof(fc.constantFrom("a", "b", "a/b", ""), text);

const forTask = object({ call: fc.constant("for_task"), task: name });
const forRepetition = object({ call: fc.constant("for_repetition"), repetition: index });

const step = fc.oneof(
  object({ call: fc.constant("seed_log") }),
  { arbitrary: object({ call: fc.constant("derive_seed"), name, per_repetition: fc.boolean() }), weight: 3 },
  forTask,
  forRepetition,
  object({ call: fc.constant("child"), name }),
);

/** Most scripts begin as a run does, or nearly every derivation would be refused. */
const opening = mostly<{ call: string }[]>(fc.tuple(forTask, forRepetition), fc.constant([]));
const steps = fc.tuple(opening, listOf(step, 0, 14)).map((parts) => parts.flat());
const calls = script(steps, ["for_task", "for_repetition", "child"]);

export const scoping: FuzzInputs = () =>
  fc.oneof(
    { arbitrary: call("run", object({ scheme, global_seed: fc.option(globalSeed, { freq: 10 }), calls })), weight: 3 },
    call("parse_seed", object({ text: fc.oneof(globalSeed, nearlyAnInteger, text) })),
  );
