import fc from "fast-check";
import { expect, test } from "vitest";
import { Environment, GymEnvironment, InstanceGenerator, seed, VectorEnvironment } from "../src/index.js";
import { drawingDynamics, drawingGym, seedsFor, times } from "./helpers.js";

const draw = (rng) => rng.nextUint32();

/** Each gives a function that plays some steps of the next episode, or of the one with a given index. */
const players = {
  environment(options) {
    const env = new Environment(drawingDynamics(), options);
    return (steps, episode) => [env.reset(null, { episode }), times(steps, () => env.step(env.actionRng.random()))];
  },
  gym(options) {
    const env = new GymEnvironment(drawingGym(), options);
    return (steps, episode) => [env.reset({ episode }), times(steps, () => [env.step(), env.actionRng.random()])];
  },
  vector(options, size = 1) {
    const env = new VectorEnvironment(drawingGym, { ...options, size });
    const first = ({ observations, infos }) => [observations[0], infos[0], env.actionRngs[0].random()];
    const actions = times(size, (index) => (index === 0 ? "go" : "stop"));
    return (steps, episode) => [first(env.reset({ episode })), times(steps, () => first(env.step(actions)))];
  },
  instances(options) {
    const instances = new InstanceGenerator(draw, options);
    return (_, index) => (index === undefined ? instances.next().value : instances.at(index));
  },
};

const kind = fc.constantFrom(...Object.keys(players));
const others = fc.array(fc.record({ kind, name: fc.string(), globalSource: fc.nat() }), { maxLength: 3 });

function disturb(seeds, additions) {
  for (const { kind, name, globalSource } of additions) {
    players[kind]({ seeds, name })(2);
    seed(globalSource);
    new Environment(drawingDynamics()).reset();
    new InstanceGenerator(draw).next();
  }
}

test("adding environments, generators, members or episodes changes no path-seeded episode", () => {
  const earlier = fc.array(fc.record({ steps: fc.nat(500), additions: others }), { maxLength: 8 });
  const run = fc.record({ kind, globalSeed: fc.integer(), size: fc.integer({ min: 1, max: 4 }), others, earlier });
  const property = fc.property(run, ({ kind, globalSeed, size, others, earlier }) => {
    const seeds = seedsFor(globalSeed);
    disturb(seeds, others);
    const play = players[kind]({ seeds, name: "train" }, size);
    for (const { steps, additions } of earlier) {
      play(steps);
      disturb(seeds, additions);
    }
    const alone = (name, index) => players[kind]({ seeds: seedsFor(globalSeed), name })(3, index);
    const episode = play(3);
    expect(episode).toEqual(alone("train", earlier.length));
    expect(episode).not.toEqual(alone("train", earlier.length + 1));
    expect(episode).not.toEqual(alone("eval", earlier.length));
  });
  fc.assert(property, { seed: 8462, numRuns: 60 });
});
