// Each law makes a family of different inputs, and no two of them may get the same seed.
import { editsOf, namesOf, readLawTable } from "./edits.js";
import { Breach, callsOf, checkSeed, type Derivation, show } from "./law.js";
import { PLAIN, range, type SampleLaw, type Sampler } from "./sampler.js";

/** Two seeds can be equal by chance, so a collision counts only when it survives these changes to another field. */
const CONFIRMATIONS = [1, 2, 3];

function changedElsewhere(a: Derivation, b: Derivation, round: number): Derivation[] {
  return [a, b].map((each) => {
    if (a.globalSeed === b.globalSeed) return { ...each, globalSeed: Number(each.globalSeed) + round };
    const field = a.task === b.task ? "task" : "path";
    return { ...each, [field]: "x".repeat(round) + each[field] };
  });
}

/** A generator may throw for an unusual input, but it may not give it the same seed as another input. */
function unlessRefused(seedOf: Sampler, derivation: Derivation): number | undefined {
  let seed: number;
  try {
    seed = seedOf(derivation);
  } catch {
    return undefined;
  }
  return checkSeed(seed, derivation);
}

function alwaysCollide(seedOf: Sampler, a: Derivation, b: Derivation): boolean {
  return CONFIRMATIONS.every((round) => {
    const [first, second] = changedElsewhere(a, b, round).map((each) => unlessRefused(seedOf, each));
    return first !== undefined && first === second;
  });
}

function allDistinct(name: string, family: () => Partial<Derivation>[]): SampleLaw {
  return {
    name,
    check(seedOf) {
      const tried = new Set<string>();
      const bySeed = new Map<number, Derivation>();
      for (const derivation of family().map((change) => ({ ...PLAIN, ...change }))) {
        const key = JSON.stringify(Object.values(derivation).map(String));
        const seed = tried.has(key) ? undefined : unlessRefused(seedOf, derivation);
        tried.add(key);
        if (seed === undefined) continue;
        const earlier = bySeed.get(seed);
        if (earlier && alwaysCollide(seedOf, earlier, derivation)) {
          throw new Breach(`${callsOf(earlier)} and ${callsOf(derivation)} both give ${show(seed)}.`, derivation);
        }
        bySeed.set(seed, derivation);
      }
    },
  };
}

const inBothKinds = (changes: Partial<Derivation>[]): Partial<Derivation>[] => [
  ...changes,
  ...changes.map((change) => ({ ...change, repetition: undefined })),
];

function editedNames(field: "task" | "path"): Partial<Derivation>[] {
  const table = readLawTable();
  const [first = [], ...rest] = namesOf(table).map((name) => editsOf(name, table).map((text) => ({ [field]: text })));
  return [...inBothKinds(first), ...rest.flat(), ...table.lookalikes.map((text) => ({ [field]: text }))];
}

/** The numbers up to 32, and each power of 2 and of 10 with its successor, where a field of fixed width would wrap. */
function numbersBelow(bits: number): (number | bigint)[] {
  const powers = range(bits).flatMap((exponent) => [2n ** BigInt(exponent), 10n ** BigInt(exponent)]);
  const large = powers.filter((power) => power < 2n ** BigInt(bits)).flatMap((power) => [power, power + 1n]);
  return [...range(33), ...large.map((value) => (value <= Number.MAX_SAFE_INTEGER ? Number(value) : value))];
}

const repetitions = (): Partial<Derivation>[] => numbersBelow(53).map((value) => ({ repetition: Number(value) }));

/** Only digits move between fields. A separator inside a name is a known flaw of `classic`, and is not tested. */
function mixedFields(): Partial<Derivation>[] {
  const { numbers } = readLawTable();
  const texts = numbers.map(String);
  const grid = numbers.flatMap((globalSeed) =>
    texts.flatMap((task) =>
      [...numbers, undefined].flatMap((repetition) => texts.map((path) => ({ globalSeed, task, repetition, path }))),
    ),
  );
  return [...grid, ...repetitions(), { globalSeed: Number(PLAIN.globalSeed) + 1 }, { task: "task_2" }];
}

export const sensitivityLaws: SampleLaw[] = [
  allDistinct("sensitive-to-global-seed", () => inBothKinds(numbersBelow(31).map((globalSeed) => ({ globalSeed })))),
  allDistinct("sensitive-to-task", () => editedNames("task")),
  allDistinct("sensitive-to-path", () => editedNames("path")),
  allDistinct("sensitive-to-repetition", () => [{ repetition: undefined }, ...repetitions()]),
  allDistinct("separate-fields", mixedFields),
  allDistinct("large-global-seeds", () =>
    [
      0,
      1,
      -1,
      2,
      -2,
      ...[31n, 32n, 53n, 63n, 64n, 128n].flatMap((bits) => [2n ** bits, 2n ** bits + 1n, -(2n ** bits)]),
    ].map((value) => ({ globalSeed: Number.isSafeInteger(Number(value)) ? Number(value) : value })),
  ),
];
