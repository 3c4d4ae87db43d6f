import {
  Breach,
  CONSTANT,
  callsOf,
  checkSeed,
  type Derivation,
  demandEqual,
  enter,
  type GeneratorFactory,
  type Law,
  seedAlone,
  show,
} from "./law.js";
import { PLAIN, range, type SampleLaw, samplerOf } from "./sampler.js";

/** Changes every field of a date, from the year to the millisecond. */
const CLOCK_SHIFT_MS = 400 * 86_400_000 + 3_661_001;

/**
 * Moves the clock forward. Simply waiting would expose a seed that depends on the millisecond, but not one that depends
 * on the second or the day.
 */
function withLaterClock<T>(work: () => T): T {
  const RealDate = Date;
  const now = (): number => RealDate.now() + CLOCK_SHIFT_MS;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  });
  try {
    return work();
  } finally {
    globalThis.Date = RealDate;
  }
}

function demandSeed(factory: GeneratorFactory, derivation: Derivation): void {
  checkSeed(seedAlone(factory, derivation), derivation);
}

export const integerResults: Law = {
  name: "integer-results",
  runs: 100,
  check(factory, inputs) {
    demandSeed(factory, inputs);
    demandSeed(factory, { ...inputs, repetition: undefined });
  },
};

const LONG_RUN = 5000;

/** A cache or a counter that has a capacity goes wrong only after many seeds. */
export const longRuns: SampleLaw = {
  name: "long-runs",
  check(seedOf, factory) {
    const run = range(LONG_RUN).map((step) => ({ ...PLAIN, path: `episodes/${step}` }));
    const seeds = run.map(seedOf);
    const anew = samplerOf(factory);
    for (let step = LONG_RUN - 1; step >= 0; step -= 100) {
      const derivation = run[step] as Derivation;
      const found = [seeds[step], seedOf(derivation), anew(derivation)];
      if (new Set(found).size === 1) continue;
      const when = `within a run of ${LONG_RUN} seeds, after that run and from a new root`;
      throw new Breach(`${callsOf(derivation)} gives ${found.map(show).join(", ")}, ${when}.`, derivation);
    }
  },
};

export const seedLaws: Law[] = [
  {
    name: "determinism",
    check(factory, inputs) {
      for (const derivation of [inputs, { ...inputs, repetition: undefined }]) {
        const seed = seedAlone(factory, derivation);
        const calls = callsOf(derivation);
        const later = withLaterClock(() => seedAlone(factory, derivation));
        demandEqual(later, seed, `From another generator at a later time, ${calls}`);
      }
      const run = enter(factory, inputs);
      const first = run.deriveSeed(inputs.path);
      demandEqual(run.deriveSeed(inputs.path), first, "The second seed of one path from one generator");
    },
  },
  {
    name: "independence",
    check(factory, inputs) {
      const { globalSeed, task, repetition, path } = inputs;
      const alone = seedAlone(factory, inputs);
      const root = factory(globalSeed);
      root.forTask(`${task}2`).forRepetition(repetition).deriveSeed(path);
      const forTask = root.forTask(task);
      forTask.deriveSeed(path, CONSTANT);
      forTask.forRepetition(repetition + 1).deriveSeed(path);
      const run = forTask.forRepetition(repetition);
      run.deriveSeed(`${path}2`);
      demandEqual(run.deriveSeed(path), alone, "After other tasks, repetitions and components, the seed");
    },
  },
  {
    name: "call-order",
    check(factory, inputs) {
      const paths = [inputs.path, `${inputs.path}2`, `${inputs.path}/3`];
      const [forwards, backwards] = [paths, paths.toReversed()].map((order) => {
        const run = enter(factory, inputs);
        return Object.fromEntries(order.map((path) => [path, run.deriveSeed(path)]));
      });
      demandEqual(backwards, forwards, "Derived in reverse order, the set of seeds");
    },
  },
  {
    name: "constant-seeds",
    check(factory, inputs) {
      const { path } = inputs;
      const constant = seedAlone(factory, { ...inputs, repetition: undefined });
      for (const repetition of [inputs.repetition, inputs.repetition + 1]) {
        const run = enter(factory, { ...inputs, repetition });
        const usual = run.deriveSeed(path);
        demandEqual(run.deriveSeed(path, CONSTANT), constant, `In repetition ${repetition}, the constant seed`);
        for (const options of [{}, { perRepetition: true }]) {
          demandEqual(run.deriveSeed(path, options), usual, `With the options ${show(options)}, the seed`);
        }
      }
    },
  },
  {
    name: "zero-is-a-seed",
    check: (factory, inputs) => demandSeed(factory, { ...inputs, globalSeed: 0 }),
  },
  {
    name: "disabled",
    check(factory, { task, repetition, path }) {
      const root = factory(undefined);
      const run = root.forTask(task).forRepetition(repetition);
      for (const generator of [run, run.child?.(path) ?? run, root.forTask(task), root]) {
        demandEqual(generator.deriveSeed(path), undefined, "Without a global seed, a seed");
        demandEqual(generator.deriveSeed(path, CONSTANT), undefined, "Without a global seed, a constant seed");
        demandEqual(generator.globalSeed ?? undefined, undefined, "Without a global seed, globalSeed");
        demandEqual({ ...generator.seedLog }, {}, "Without a global seed, seedLog");
      }
    },
  },
];
