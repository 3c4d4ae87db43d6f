// The statistical laws. spec/rules/generator-laws.md works out how seldom a right generator breaks them.
import { Breach, callsOf, checkSeed, type Derivation } from "./law.js";
import { PLAIN, range, type SampleLaw } from "./sampler.js";

const GRID_SIDE = 16;
const MIN_SPAN = 2 ** 27;
const MAX_EQUAL_SEEDS = 6;
const EVEN_BITS = 16;
const MAX_BIAS = 0.1;
const PAIRS = 64;
const MAX_COINCIDENCES = 5;
const NEAR = 2n ** 12n;
const MIN_MODULUS = 2n ** 16n;

type Pair = [bigint, bigint];

const countRepeats = (values: unknown[]): number => values.length - new Set(values).size;

/** A run of 16 tasks with 16 repetitions of 16 turns. */
function grid(): Derivation[] {
  const side = range(GRID_SIDE);
  return side.flatMap((task) =>
    side.flatMap((repetition) =>
      side.map((turn) => ({ ...PLAIN, task: `task_${task}`, repetition, path: `agent/turn/${turn}` })),
    ),
  );
}

function findNarrowness(seeds: number[]): string | undefined {
  const lowest = Math.min(...seeds);
  const highest = Math.max(...seeds);
  if (highest - lowest < MIN_SPAN) return `only seeds from ${lowest} to ${highest}`;
  if (countRepeats(seeds) > MAX_EQUAL_SEEDS) return `only ${new Set(seeds).size} different seeds`;
  const shares = range(EVEN_BITS).map((bit) => seeds.filter((seed) => (seed >>> bit) & 1).length / seeds.length);
  const bit = shares.findIndex((share) => Math.abs(share - 0.5) > MAX_BIAS);
  return bit < 0 ? undefined : `seeds whose bit ${bit} is set in ${Math.round(100 * (shares[bit] as number))}%`;
}

const wellSpread: SampleLaw = {
  name: "well-spread",
  check(seedOf) {
    const seeds = grid().map((derivation) => checkSeed(seedOf(derivation), derivation));
    const found = findNarrowness(seeds);
    if (found === undefined) return;
    throw new Breach(`${seeds.length} components got ${found}. Spread the seeds evenly over at least 2^28 values.`);
  },
};

const absolute = (value: bigint): bigint => (value < 0n ? -value : value);

const gcd = (a: bigint, b: bigint): bigint => (b === 0n ? absolute(a) : gcd(b, a % b));

/** Pairs with b = m * a + c under some modulus lie on one line, so that modulus divides the area of each triangle. */
function areOnOneLine(pairs: Pair[]): boolean {
  const steps = pairs
    .slice(1)
    .map(([a, b], index): Pair => [a - (pairs[index] as Pair)[0], b - (pairs[index] as Pair)[1]]);
  const areas = steps.slice(1).map(([a, b], index) => a * (steps[index] as Pair)[1] - b * (steps[index] as Pair)[0]);
  const modulus = areas.reduce(gcd);
  return modulus === 0n || modulus >= MIN_MODULUS;
}

/** A bit that seldom varies agrees by chance, so only one that is set in a quarter to three quarters of seeds counts. */
function shareABit(pairs: Pair[]): boolean {
  return range(53).some((bit) => {
    const countSet = (values: bigint[]): number => values.filter((value) => (value >> BigInt(bit)) & 1n).length;
    const varies = Math.abs(countSet(pairs.map(([a]) => a)) - PAIRS / 2) <= PAIRS / 4;
    return varies && countSet(pairs.map(([a, b]) => a ^ b)) % PAIRS === 0;
  });
}

const RELATIONS: [description: string, holds: (pairs: Pair[]) => boolean][] = [
  ["lie close together", (pairs) => pairs.filter(([a, b]) => absolute(a - b) < NEAR).length > MAX_COINCIDENCES],
  ["keep differing by the same amounts", (pairs) => countRepeats(pairs.map(([a, b]) => a - b)) > MAX_COINCIDENCES],
  ["keep differing in the same bits", (pairs) => countRepeats(pairs.map(([a, b]) => a ^ b)) > MAX_COINCIDENCES],
  ["have a bit that can be predicted from the other seed", shareABit],
  ["follow from each other by a linear formula", areOnOneLine],
];

const NEIGHBOURS: [Partial<Derivation>, Partial<Derivation>][] = [
  [{ globalSeed: 42 }, { globalSeed: 43 }],
  [{ task: "task_1" }, { task: "task_2" }],
  [{ repetition: 0 }, { repetition: 1 }],
  [{ repetition: 0 }, { repetition: undefined }],
  [{ path: "agent/turn/1" }, { path: "agent/turn/2" }],
  [{ path: "agent" }, { path: "agent/turn/1" }],
  [
    { globalSeed: 42, repetition: undefined },
    { globalSeed: 43, repetition: undefined },
  ],
  [
    { path: "agent_1", repetition: undefined },
    { path: "agent_2", repetition: undefined },
  ],
];

const unrelatedNeighbours: SampleLaw = {
  name: "unrelated-neighbours",
  check(seedOf) {
    const settings = range(PAIRS).map((index) => ({
      globalSeed: 1 + (index % 4),
      task: `question-${index}`,
      repetition: index % 5,
      path: `tools/tool_${index}`,
    }));
    for (const changes of NEIGHBOURS) {
      const inputs = settings.map((setting) => changes.map((change) => ({ ...setting, ...change })));
      const pairs = inputs.map((pair) => pair.map((each) => BigInt(checkSeed(seedOf(each), each))) as Pair);
      const [relation] = RELATIONS.find(([, holds]) => holds(pairs)) ?? [];
      if (relation === undefined) continue;
      const [a, b] = inputs[0] as [Derivation, Derivation];
      const example = `${callsOf(a)} and ${callsOf(b)} give ${pairs[0]?.join(" and ")}`;
      const advice = "Put all the fields through one strong hash, and add nothing to its result.";
      throw new Breach(`${example}. In ${PAIRS} such pairs, the two seeds ${relation}. ${advice}`, b);
    }
  },
};

export const spreadLaws: SampleLaw[] = [wellSpread, unrelatedNeighbours];
