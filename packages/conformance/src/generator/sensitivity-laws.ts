import {
  Breach,
  callsOf,
  type Derivation,
  type GeneratorFactory,
  type Inputs,
  type Law,
  seedAlone,
  show,
} from "./law.js";

/** Two changes to the inputs that must give different seeds. */
type NearMiss = [Partial<Derivation>, Partial<Derivation>];

/** Two 31-bit seeds can be equal by chance, so a collision counts only when it survives changes elsewhere. */
const CONFIRMATIONS = [0, 1, 2, 3];

function collide(factory: GeneratorFactory, a: Derivation, b: Derivation): boolean {
  return CONFIRMATIONS.every((round) => {
    const elsewhere = (derivation: Derivation): Derivation =>
      a.globalSeed === b.globalSeed
        ? { ...derivation, globalSeed: Number(a.globalSeed) + round }
        : { ...derivation, path: derivation.path + "x".repeat(round) };
    return Object.is(seedAlone(factory, elsewhere(a)), seedAlone(factory, elsewhere(b)));
  });
}

function demandDistinct(factory: GeneratorFactory, inputs: Inputs, [first, second]: NearMiss): void {
  for (const repetition of [inputs.repetition, undefined]) {
    const [a, b] = [
      { ...inputs, repetition, ...first },
      { ...inputs, repetition, ...second },
    ];
    if (collide(factory, a, b)) {
      throw new Breach(`${callsOf(a)} and ${callsOf(b)} both give ${show(seedAlone(factory, a))}.`);
    }
  }
}

function sensitivity(name: string, nearMisses: (inputs: Inputs) => NearMiss[]): Law {
  return {
    name,
    runs: 4,
    check(factory, inputs) {
      for (const nearMiss of nearMisses(inputs)) demandDistinct(factory, inputs, nearMiss);
    },
  };
}

const LONG = "n".repeat(100);

/** Endings that vanish when text is cut, folded, summed, trimmed, normalised or narrowed to bytes. */
const SIMILAR_ENDINGS = [
  ["a", "b"],
  ["a", "A"],
  ["ab", "ba"],
  ["a", "a "],
  ["a", "a/"],
  ["\u00e9", "e\u0301"],
  ["\u4e2d", "\u4f2d"],
  [`${LONG}a`, `${LONG}b`],
];

const similarTexts = (field: "task" | "path") => (inputs: Inputs) =>
  SIMILAR_ENDINGS.map(([a, b]): NearMiss => [{ [field]: inputs[field] + a }, { [field]: inputs[field] + b }]);

function accepts(factory: GeneratorFactory, derivation: Derivation): boolean {
  try {
    seedAlone(factory, derivation);
    return true;
  } catch {
    return false;
  }
}

export const sensitivityLaws: Law[] = [
  sensitivity("sensitive-to-global-seed", ({ globalSeed }) => [
    [{}, { globalSeed: globalSeed + 1 }],
    [{ globalSeed: 1 }, { globalSeed: 2 }],
  ]),
  sensitivity("sensitive-to-task", similarTexts("task")),
  sensitivity("sensitive-to-path", similarTexts("path")),
  sensitivity("sensitive-to-repetition", ({ repetition }) => [
    [{ repetition }, { repetition: repetition + 1 }],
    [{ repetition }, { repetition: repetition + 256 }],
    [{ repetition: 0 }, { repetition: 1 }],
    [{ repetition: 0 }, { repetition: undefined }],
  ]),
  // Only letters and digits move. A separator within a name is the known flaw of `classic`, and is let pass.
  sensitivity("separate-fields", ({ globalSeed, task, repetition, path }) => [
    [{ task: `${task}k` }, { path: `k${path}` }],
    [{ globalSeed: 12 }, { globalSeed: 1, task: `2${task}` }],
    [{ task: `${task}1`, repetition: 2 }, { repetition: 12 }],
    [{ repetition: 12 }, { repetition: 1, path: `2${path}` }],
    [
      { task: `${task}a`, path: `${task}b` },
      { task: `${task}b`, path: `${task}a` },
    ],
    [{ globalSeed: globalSeed + 1, repetition }, { repetition: repetition + 1 }],
    [
      { globalSeed: 1, repetition: 2 },
      { globalSeed: 2, repetition: 1 },
    ],
  ]),
  {
    name: "large-global-seeds",
    runs: 4,
    check(factory, inputs) {
      const { globalSeed } = inputs;
      const pairs = [
        [globalSeed, -globalSeed],
        [globalSeed, globalSeed + 2 ** 32],
        [2n ** 64n, 2n ** 64n + 1n],
      ] as const;
      // A generator may refuse these aloud. It may not give two of them one seed.
      for (const [a, b] of pairs) {
        if (![a, b].every((seed) => accepts(factory, { ...inputs, globalSeed: seed }))) continue;
        demandDistinct(factory, inputs, [{ globalSeed: a }, { globalSeed: b }]);
      }
    },
  },
];
