import fc, { type Arbitrary } from "fast-check";
import {
  call,
  count,
  decimal,
  type FuzzInputs,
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

const SAFE = 2n ** 53n - 1n;

/** Characters that JSON libraries escape in different ways, or that UTF-8 and UTF-16 sort differently. */
const DISPUTED = [...'ab"\\/<&\b\f\v\x1f \x7f\u0085\u2028\u2029\ud7ff\ue000\uffff\u{10000}\u{10ffff}'];

/** Names repeat, so that records and tasks are merged. */
const name = fc.oneof(
  fc.constantFrom("a", "b", "a/b", "", "2", "10"),
  fc.string({ unit: fc.constantFrom(...DISPUTED), maxLength: 3 }),
  text,
);
const repetition = fc.oneof(count(0, 12), index);
const derivation = object({ name, per_repetition: fc.boolean() });
const record = mostly(fc.constant(true), fc.boolean());
const root = object({ scheme, global_seed: fc.option(globalSeed, { freq: 10 }), record });

/** One entry into a task, and which of the generators that it makes are listed. */
const visit = object({
  root: mostly(fc.constant(0), fc.constant(1)),
  task: name,
  repetitions: listOf(object({ repetition, prefix: name, derivations: listOf(derivation, 0, 4) }), 0, 3),
  constants: listOf(name, 0, 2),
  listed: listOf(fc.nat(6), 0, 3),
});
type Visit = typeof visit extends Arbitrary<infer Fields> ? Fields : never;

function play({ root, task, repetitions, constants, listed }: Visit, at: number): { calls: object[]; names: string[] } {
  const entered = `t${at}`;
  const made = [entered];
  const calls: object[] = [{ on: `root${root}`, call: "for_task", task, as: entered }];
  for (const { repetition, prefix, derivations } of repetitions) {
    const run = `${entered}r${made.length}`;
    const child = `${entered}c${made.length}`;
    made.push(run, child);
    calls.push(
      { on: entered, call: "for_repetition", repetition, as: run },
      { on: run, call: "child", name: prefix, as: child },
      ...derivations.map((fields, turn) => ({ on: turn % 2 ? child : run, call: "derive_seed", ...fields })),
    );
  }
  calls.push(...constants.map((name) => ({ on: entered, call: "derive_seed", name, per_repetition: false })));
  return { calls, names: listed.map((choice) => made[choice % made.length] as string) };
}

const manifestInput = fc
  .tuple(listOf(root, 2, 2), listOf(visit, 0, 5), fc.nat(30))
  .map(([roots, visits, listsARoot]) => {
    const played = visits.map(play);
    return {
      roots: roots.map((fields, at) => ({ as: `root${at}`, ...fields })),
      calls: played.flatMap(({ calls }) => calls),
      generators: [...played.flatMap(({ names }) => names), ...(listsARoot === 15 ? ["root0"] : [])],
    };
  });

const SCOPING_CALLS = ["for_task", "for_repetition", "child"];
const scopingStep = fc.oneof(
  object({ call: fc.constant("for_task"), task: name }),
  object({ call: fc.constant("for_repetition"), repetition }),
  object({ call: fc.constant("child"), name }),
);

const saveInput = fc.tuple(root, script(listOf(scopingStep, 0, 5), SCOPING_CALLS)).map(([fields, calls]) => ({
  roots: [{ as: "root", ...fields }],
  calls,
  generator: (calls.at(-1) as { as: string } | undefined)?.as ?? "root",
}));

const asStored = (seed: string): string | number => (Number.isSafeInteger(Number(seed)) ? Number(seed) : seed);

const context = object<Record<string, unknown>>({
  format: fc.constant(1),
  scheme,
  global_seed: fc.option(fc.oneof(globalSeed, decimal(-SAFE, SAFE).map(Number)), { freq: 10 }),
  task_id: orNull(name),
  rep_index: orNull(repetition.map(Number)),
  path_prefix: name,
  record: fc.boolean(),
});

const neverValid = fc.constantFrom<unknown>(undefined, 0.5, [], {});

/** Each changes one key of a valid object, and `undefined` removes it. */
const damageTo = (wrongByKey: Record<string, Arbitrary<unknown>>): Arbitrary<object> =>
  fc.oneof(
    ...Object.entries({
      format: fc.constantFrom(0, 2, "1", true, null),
      rep_index: fc.constantFrom(-1, 2 ** 53, "0", true),
      ...wrongByKey,
    }).map(([key, wrong]) => object({ [key]: fc.oneof(wrong, neverValid) })),
  );

const unknownKey = fc.constantFrom({ Task_id: "other" }, { later: { format: 2 } });

const contextChange = fc.oneof(
  { arbitrary: fc.constant({}), weight: 6 },
  {
    arbitrary: damageTo({
      scheme: fc.constantFrom("custom", "Wide", "", null),
      global_seed: fc.oneof(nearlyAnInteger, fc.boolean()),
      task_id: fc.oneof(textWithLoneSurrogate, fc.boolean()),
      path_prefix: fc.oneof(textWithLoneSurrogate, fc.constantFrom(null, 0)),
      record: fc.constantFrom(null, 0, 1, "true"),
    }),
    weight: 6,
  },
  fc.constantFrom({ restorable: false }, { own_options: ["salt"] }),
  unknownKey,
);

const escapeBeyondAscii = (json: string): string =>
  json.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** Every escape is matched, so that a `u` after an escaped backslash starts none. */
const capitalEscapes = (json: string): string =>
  json.replace(/\\(?:u(.{4})|.)/g, (whole, digits?: string) => (digits ? `\\u${digits.toUpperCase()}` : whole));

const respelling = fc.constantFrom<(json: string) => string>(String, escapeBeyondAscii, (json) =>
  capitalEscapes(escapeBeyondAscii(json)),
);

/** The JSON of a valid object with a change, on several lines and in one of several spellings. */
const spelled = (valid: Arbitrary<object>, change: Arbitrary<object>): Arbitrary<string> =>
  fc.tuple(valid, change, fc.nat(2), fc.boolean(), respelling).map(([fields, changed, indent, reversed, respell]) => {
    const members = Object.entries({ ...fields, ...changed });
    const json = JSON.stringify(Object.fromEntries(reversed ? members.reverse() : members), null, indent);
    return respell(json);
  });

const seedsByPath = listOf(fc.tuple(name, index.map(Number)), 0, 3).map(Object.fromEntries);
const row = object<Record<string, unknown>>({
  format: fc.constant(1),
  scheme: mostly<string>(scheme, fc.constant("custom")),
  global_seed: fc.option(globalSeed.map(asStored), { freq: 10 }),
  task_id: name,
  rep_index: orNull(repetition.map(Number)),
  seeds: seedsByPath,
  constant_seeds: seedsByPath,
});

const wrongSeeds = fc.oneof(
  object({ a: fc.constantFrom(-1, 2 ** 53, 0.5, "7", true, null) }),
  textWithLoneSurrogate.map((path) => ({ [path]: 7 })),
);
const rowDamage = damageTo({
  scheme: fc.constantFrom("Wide", "", null),
  global_seed: fc.constantFrom("0", "-0", "042", "+42", "42\n", "1e3", true),
  task_id: fc.oneof(textWithLoneSurrogate, fc.constantFrom(7, true, null)),
  seeds: wrongSeeds,
  constant_seeds: wrongSeeds,
});

const line = spelled(row, mostly<object>(fc.constant({}), fc.oneof(rowDamage, rowDamage, unknownKey)));
const manifestText = listOf(fc.tuple(line, fc.constantFrom("\n", "\r\n", "\n \t\n")), 0, 4).chain((lines) => {
  const whole = lines.map(([json, end]) => json.replaceAll("\n", "") + end).join("");
  return fc.constantFrom(whole, whole.trimEnd(), `\ufeff${whole}`);
});

const laterStep = fc.oneof(
  scopingStep,
  derivation.map((fields) => ({ call: "derive_seed", ...fields })),
  object({ call: fc.constant("seed_log") }),
);

export const manifest: FuzzInputs = () =>
  fc.oneof(
    call("build_manifest", manifestInput),
    call("read_manifest", object({ text: manifestText })),
    call("save_context", saveInput),
    call(
      "restore_context",
      object({ text: spelled(context, contextChange), calls: script(listOf(laterStep, 0, 6), SCOPING_CALLS) }),
    ),
  );
