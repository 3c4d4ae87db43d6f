// Builds the cases that the test vectors have for each row of the provider table, for any row, including one that the
// user defined.
import { SeedingError } from "@seedpath/core";
import type { Provider } from "@seedpath/spec/types/providers";
import { type JsonObject, siblingOf, withField } from "../json/fields.js";
import { applySeed } from "../requests/apply-seed.js";
import { boundsOf, fitSeed } from "../requests/range.js";

export interface AdapterCase {
  id: string;
  rule: string;
  hunts: string;
  body: unknown;
  seed: unknown;
  /** The body that must be sent, or `undefined` when the adapter must refuse. */
  sent: unknown;
}

type Question = [name: string, rule: number, hunts: string, seed: unknown, body?: unknown];

const BODY: JsonObject = { model: "m", messages: [{ role: "user", content: 'caf\u00e9 {"seed": 1}' }], stop: null };

const WRONG_TYPES = { nan: Number.NaN, text: "7", fraction: 7.5, true: true };

function holding(field: string, value: unknown, siblings: JsonObject = {}): JsonObject {
  const body = withField(BODY, field, value);
  return Object.entries(siblings).reduce(
    (copy, [key, sibling]) => withField(copy, siblingOf(field, key), sibling),
    body,
  );
}

function placement({ wire_alias: alias }: Provider, field: string, seed: number, own: number): Question[] {
  const parent = field.split(".")[0] as string;
  const nested: Question[] = [
    ["siblings", 7, "replacing the nested object", seed, { ...BODY, [parent]: { temperature: 0.5 } }],
    ["null-parent", 7, "failing on a null object", seed, { ...BODY, [parent]: null }],
    ["text-parent", 7, "overwriting a value that is no object", seed, { ...BODY, [parent]: "x" }],
  ];
  const aliased = (alias: string): Question[] => [
    ["alias", 7, "writing both spellings", seed, holding(alias, null, { temperature: 0.5 })],
    ["alias-kept", 8, "missing a seed in the other spelling", seed, holding(alias, own)],
  ];
  const crowded = holding(field, null, { temperature: 0.5, top_k: 40 });
  return [
    ["sent", 7, "another field, or a seed as text", seed],
    ["null-and-siblings", 7, "keeping a null seed, or losing the field's siblings", seed, crowded],
    ["array-body", 7, "seeding something that is no object", seed, []],
    ...(parent === field ? [] : nested),
    ...(alias === null ? [] : aliased(alias)),
  ];
}

function values(row: Provider): Question[] {
  const [low, high] = boundsOf(row).map(Number) as [number, number];
  const edges = [0, -1, low - 1, low, high - 1, high, high + 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 53 - 1];
  const seeds = [...new Set([...edges, ...row.reserved])].filter(Number.isSafeInteger).sort((a, b) => a - b);
  return seeds.map((seed): Question => {
    const name = `seed-${seed}`.replace("--", "-minus-");
    if (row.reserved.includes(seed)) return [name, 5, "sending a reserved value", seed];
    return seed === 0
      ? [name, 3, "dropping 0 as if it were no seed", seed]
      : [name, 6, "a wrong bound, or clamping", seed];
  });
}

function keeping({ requires }: Provider, field: string, seed: number, own: number): Question[] {
  const otherField = field === "seed" ? "random_seed" : "seed";
  return [
    ["kept", 8, "overwriting the caller's seed", seed, holding(field, own)],
    ["kept-0", 8, "taking the caller's 0 as absent", seed, holding(field, 0)],
    ["kept-minus-1", 8, "not checking the caller's seed", seed, holding(field, -1)],
    ["kept-text", 8, "not checking the caller's seed", seed, holding(field, "5")],
    ["kept-without-seed", 2, "calling a seeded request unseeded", undefined, holding(field, own)],
    ["text-without-seed", 2, "refusing an unseeded request", undefined, holding(field, "5")],
    ["other-field", 8, "taking another endpoint's field for a seed", seed, { ...BODY, [otherField]: own }],
    ...Object.keys(requires).flatMap((required): Question[] => [
      ["required-siblings", 9, "losing siblings", seed, holding(required, null, { only: ["a"] })],
      ["required-declined", 9, "overruling the caller", seed, holding(required, false)],
    ]),
  ];
}

function questionsFor(row: Provider): Question[] {
  const field = row.wire_field;
  // A gateway's range may not include 7 and 5, so they are fitted to it. A case whose seed is refused would test
  // nothing else.
  const seed = fitSeed(7, row);
  const own = fitSeed(5, row);
  const always: Question[] = [
    ["unseeded", 2, "sending null, or refusing", undefined],
    ...Object.entries(WRONG_TYPES).map(([name, value]): Question => [name, 3, "a silent cast", value]),
    ["two-to-53", 3, "a seed that a JSON reader would round", 2 ** 53],
  ];
  if (field !== null)
    return [...always, ...placement(row, field, seed, own), ...values(row), ...keeping(row, field, seed, own)];
  return [
    ...always,
    ["refused", 4, "dropping or sending the seed in silence", 7],
    ["refused-0", 4, "taking 0 as no seed", 0],
  ];
}

function sentBy(row: Provider, body: unknown, seed: unknown): unknown {
  try {
    return applySeed(row, body as object, seed as number, { onWarning() {} }).body;
  } catch (error) {
    if (error instanceof SeedingError) return undefined;
    throw error;
  }
}

/**
 * The expected answers come from `applySeed`, which the test vectors check. For a row of the table, these are the same
 * cases as in the test vectors.
 */
export function casesFor(row: Provider): AdapterCase[] {
  return questionsFor(row).map(([name, rule, hunts, seed, body = BODY]) => ({
    id: `providers/${row.id}/${name}`,
    rule: `providers-${rule}`,
    hunts,
    body,
    seed,
    sent: sentBy(row, body, seed),
  }));
}
