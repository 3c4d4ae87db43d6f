// The conformance operations of the `episodes` and `episode-seeds` profiles, as calls to the public API.
import { DefaultSeedGenerator, parseSeed, type Scheme } from "@seedpath/core";
import { Mt19937, type Rng } from "@seedpath/random";
import {
  drawSolverSeeds,
  Environment,
  GymEnvironment,
  type GymLike,
  InstanceGenerator,
  type PathOptions,
  RandomSource,
  VectorEnvironment,
} from "./index.js";

type Texts = Record<string, string>;
type Point = { root_seed: string; index: string };
type Named = { scheme: Scheme; global_seed: string | null; task: string; repetition: string | null; name: string };

const times = <T>(count: string, make: () => T): T[] => Array.from({ length: Number(count) }, make);
const outputs = (rng: Mt19937, count: string): string[] => times(count, () => String(rng.nextUint32()));
const asTexts = (numbers: object): Texts =>
  Object.fromEntries(Object.entries(numbers).map(([key, value]) => [key, String(value)]));

function spawn({ seed, spawns, draws }: { seed: string; spawns: string; draws: string }): string[][] {
  const source = new RandomSource(Number(seed));
  return times(spawns, () => outputs(source.spawn(), draws));
}

function resets(input: { source_seed: string; built_before: string; seeds: (string | null)[] }): Texts[] {
  const source = new RandomSource(Number(input.source_seed));
  times(input.built_before, () => new InstanceGenerator(() => null, { source }));
  const env = new Environment(
    {
      setDynamicsRandomState: (model: object, rng) => Object.assign(model, drawSolverSeeds(rng)),
      resetDynamics: (model) => ({ done: true, observation: model }),
      stepDynamics: () => ({ done: true }),
    },
    { source },
  );
  return input.seeds.map((seed) => {
    if (seed !== null) env.seed(Number(seed));
    return asTexts(env.reset({}).observation);
  });
}

/** The state word that MT19937 outputs as `output`. Each step of its tempering is undone by repeating it. */
function untemper(output: number): number {
  const steps = [
    (word: number) => word >>> 18,
    (word: number) => (word << 15) & 0xefc60000,
    (word: number) => (word << 7) & 0x9d2c5680,
    (word: number) => word >>> 11,
  ];
  const undo = (tempered: number, mask: (word: number) => number): number =>
    [1, 2, 3, 4].reduce((guess) => tempered ^ mask(guess), tempered);
  return steps.reduce(undo, output) >>> 0;
}

function solverSeeds(input: { outputs: string[] }): Texts {
  const saved = new Mt19937(0).toJSON();
  const words = saved.words.toSpliced(0, input.outputs.length, ...input.outputs.map(Number).map(untemper));
  const rng = Mt19937.fromJSON({ ...saved, words, index: 0 });
  return asTexts({ ...drawSolverSeeds(rng), next: rng.nextUint32() });
}

function pathOptions({ scheme, global_seed, task, repetition, name }: Named): PathOptions {
  const root = new DefaultSeedGenerator({ scheme, globalSeed: global_seed === null ? null : parseSeed(global_seed) });
  const seeds = root.forTask(task).forRepetition(Number(repetition ?? 0));
  return repetition === null ? { seeds, name, perRepetition: false } : { seeds, name };
}

function endingAfter(length: number): GymLike {
  let left = 0;
  return {
    reset() {
      left = length;
      return [null, {}];
    },
    step: () => [null, 0, --left === 0, false, {}],
  };
}

const oneStep = () => ({ reset: () => ({ observation: null }), step: endingAfter(1).step });

function episodes(input: Named & { resets: (string | null)[] }): object {
  const options = pathOptions(input);
  const env = new GymEnvironment(oneStep(), options);
  const infos = input.resets.map((index) => asTexts(env.reset(index === null ? {} : { episode: Number(index) }).info));
  return { infos, log: asTexts(options.seeds.seedLog) };
}

async function vector(input: Named & { lengths: string[]; steps: string }): Promise<object> {
  const options = { ...pathOptions(input), size: input.lengths.length };
  const env = new VectorEnvironment((index) => endingAfter(Number(input.lengths[index])), options);
  const rows = [await env.reset()];
  while (rows.length <= Number(input.steps)) rows.push(await env.step(new Array<never>(options.size)));
  return { infos: rows.map(({ infos }) => infos.map(asTexts)), log: asTexts(options.seeds.seedLog) };
}

/** A custom generator is how a user would start from a root seed of their own. */
function rootedAt({ root_seed }: Point): PathOptions {
  class Fixed extends DefaultSeedGenerator<number> {
    protected override computeSeed(): number {
      return Number(root_seed);
    }
  }
  return { seeds: new Fixed({ globalSeed: 0, taskId: "t", repIndex: 0 }), name: "root" };
}

function startEpisode(input: Point): { episodeSeed: unknown; actionRng: Rng } {
  const env = new GymEnvironment(oneStep(), rootedAt(input));
  const { info } = env.reset({ episode: Number(input.index) });
  return { episodeSeed: info.episode_seed, actionRng: env.actionRng };
}

const byPath = {
  episode_seeds(input: Point): Texts {
    const { episodeSeed, actionRng } = startEpisode(input);
    return asTexts({ episode_seed: episodeSeed, action_seed: actionRng.entropy });
  },
  actions(input: Point & { choices: string; draws: string }): string[] {
    const { actionRng } = startEpisode(input);
    return times(input.draws, () => String(actionRng.integers(0, Number(input.choices))));
  },
  episodes,
  vector,
};

export const profiles = {
  "episode-seeds": byPath,
  episodes: {
    ...byPath,
    spawn,
    resets,
    solver_seeds: solverSeeds,
    episode_generator: (input: Point & { draws: string }): string[] =>
      new InstanceGenerator((rng) => outputs(rng, input.draws), rootedAt(input)).at(Number(input.index)),
  },
};
