import { defaultRng } from "@seedpath/random";
import { expect, test } from "vitest";
import { checkEnvironment, Environment, GymEnvironment } from "../src/index.js";
import { delayed, drawingDynamics, drawingGym, named } from "./helpers.js";

const check = (make, options) =>
  checkEnvironment(make, { chooseAction: (rng) => rng.integers(0, 2), maxSteps: 8, ...options });

/** A correct walk of six steps that reuses its buffer. Each test below overrides one thing. */
class Walk {
  position = new Float64Array(2);

  reset({ seed }) {
    this.seed(seed);
    this.clear();
    this.steps = 0;
    return [this.position, { seed }];
  }

  step(action) {
    this.steps++;
    this.position[1] += action + this.noise();
    return [this.position, 1, this.steps === 6, false, this.info()];
  }

  seed(seed) {
    this.rng = defaultRng(seed);
  }

  clear() {
    this.position.fill(0);
  }

  noise() {
    return this.rng.random();
  }

  info() {
    return {};
  }
}

const walkWith = (overrides) => () => Object.assign(new Walk(), overrides);
const problemOf = async (overrides, options) => (await check(walkWith(overrides), options)).problem;

test.for([
  ["a walk", () => new Walk()],
  ["an asynchronous factory and environment", async () => delayed(drawingGym(), "reset", "step")],
  ["a GymEnvironment", () => new GymEnvironment(new Walk(), named())],
  ["an Environment", () => new Environment(drawingDynamics())],
  ["a named Environment", () => new Environment(drawingDynamics(), named())],
])("%s passes", async ([, make]) => expect(await check(make)).toEqual({ ok: true }));

test("dynamics that change their instance pass with a new one for each episode", async () => {
  const make = () => new Environment({ ...drawingDynamics(), createModel: undefined });
  expect(await check(make, { makeInstance: () => ({}) })).toEqual({ ok: true });
});

test("Math.random at step 2 is caught there", async () => {
  function noise() {
    return this.steps === 2 ? Math.random() : this.rng.random();
  }
  const report = await check(walkWith({ noise }));
  expect(report).toMatchObject({
    ok: false,
    problem: { kind: "not-repeatable", episode: 0, step: 2, field: "observation[1]" },
  });
  expect(report.problem.message).toMatch(/^Episode 0, step 2: observation\[1\] was [\d.]+, but [\d.]+ .*Math\.random/);
});

test("state that leaks across resets is caught", async () => {
  expect(await problemOf({ clear() {} })).toMatchObject({ kind: "state-leak", episode: 1, step: 0 });
});

test("state that leaks only from an abandoned episode is caught", async () => {
  function clear() {
    if (this.steps === 6) this.position.fill(0);
  }
  expect(await problemOf({ clear })).toMatchObject({ kind: "state-leak", field: "observation[1]" });
});

test("an ignored seed is caught, although info echoes it", async () => {
  function seed() {
    this.rng ??= defaultRng(1);
  }
  expect(await problemOf({ seed })).toMatchObject({ kind: "ignored-seed" });
  const ignoring = () => new Environment({ ...drawingDynamics(), resetDynamics: () => ({ done: true }) }, named());
  expect((await check(ignoring)).problem.kind).toBe("ignored-seed");
});

const seededBy = (narrow) => ({
  seed(value) {
    this.rng = defaultRng(narrow(value));
  },
});

test.for([
  ["clamped to int32", (seed) => Math.min(seed, 2 ** 31 - 1), /one episode, but 128 of the seeds 1 to 128/],
  ["clamped to 3", (seed) => Math.min(seed, 3), /one episode/],
  ["replaced when too large", (seed) => (seed > 2 ** 32 ? 42 : seed), /one episode/],
  ["divided into four buckets when too large", (seed) => (seed > 2 ** 32 ? seed % 4 : seed), /only 4 different/],
  ["rounded to a float and wrapped", (seed) => (Math.fround(seed) >>> 0) % 2 ** 28, /clamped or rounded/],
])("a seed that is %s is caught", async ([, narrow, message]) => {
  const problem = { kind: "ignored-seed", message: expect.stringMatching(message) };
  expect(await problemOf(seededBy(narrow))).toEqual(problem);
  const wrapped = () => new GymEnvironment(walkWith(seededBy(narrow))(), named());
  expect((await check(wrapped)).problem).toEqual(problem);
});

test.for([
  ["a coin toss", (seed) => defaultRng(seed).integers(0, 2)],
  ["one level in twenty that differs", (seed) => Number(defaultRng(seed).random() < 0.05)],
  ["five levels, chosen by remainder", (seed) => seed % 5],
  ["thirty levels", (seed) => defaultRng(seed).integers(0, 30)],
  ["seeds of 32 bits", (seed) => seed >>> 0],
])("an environment with %s passes", async ([, narrow]) => expect(await problemOf(seededBy(narrow))).toBeUndefined());

test("a seed that is always cut down is caught by who knows how many episodes there are", async () => {
  const fiveLevels = seededBy((seed) => seed % 5);
  expect(await problemOf(fiveLevels, { distinctEpisodes: 5 })).toBeUndefined();
  expect((await problemOf(fiveLevels, { distinctEpisodes: 6 })).message).toMatch(
    /only 5 different episodes, not the 6/,
  );
});

test("a policy with randomness of its own does not hide a clamped seed", async () => {
  let calls = 0;
  const clamped = seededBy((seed) => Math.min(seed, 2 ** 31 - 1));
  expect(await problemOf(clamped, { chooseAction: () => calls++ })).toMatchObject({ kind: "ignored-seed" });
});

class Push {
  force = [0];
  read() {
    return this.force[0];
  }
}

test.for([
  ["a typed array", new Float32Array(1), (action) => action],
  ["a Buffer", Buffer.alloc(1), (action) => action],
  ["an array", [0], (action) => action],
  ["an instance of a class", new Push(), (action) => action.force],
])("chooseAction may reuse %s, and the environment may change it", async ([, reused, valuesOf]) => {
  function step(action) {
    const value = action.read?.() ?? action[0];
    valuesOf(action)[0] = 0;
    return Walk.prototype.step.call(this, value);
  }
  function chooseAction(rng) {
    valuesOf(reused)[0] = rng.integers(1, 100);
    return reused;
  }
  expect(await problemOf({ step }, { chooseAction })).toBeUndefined();
});

test("an action that the environment knows by identity arrives as itself", async () => {
  const moves = [{ name: "left" }, { name: "right" }];
  function step(move) {
    expect(moves).toContain(move);
    return Walk.prototype.step.call(this, moves.indexOf(move));
  }
  expect(await problemOf({ step }, { chooseAction: (rng) => moves[rng.integers(0, 2)] })).toBeUndefined();
});

test("a seed of 0 taken for none is caught", async () => {
  function seed(value) {
    this.rng = defaultRng(value || undefined);
  }
  expect(await problemOf({ seed })).toMatchObject({ kind: "not-repeatable", episode: 0, step: 1 });
});

test("two instances that share a generator are caught", async () => {
  let shared = defaultRng();
  const seed = (value) => {
    shared = defaultRng(value);
  };
  const problem = await problemOf({ seed, noise: () => shared.random() });
  expect(problem).toMatchObject({ kind: "shared-state", episode: 0, step: 1, field: "observation[1]" });
});

test("an environment without randomness passes when it says so", async () => {
  expect(await problemOf({ noise: () => 0 })).toMatchObject({ kind: "ignored-seed" });
  expect(await problemOf({ noise: () => 0 }, { stochastic: false })).toBeUndefined();
});

test.for([
  ["info.value", (later) => (later ? -0 : 0)],
  ["info.value", (later) => (later ? 1 + Number.EPSILON : 1)],
  ["info.value", (later) => new Date(Number(later))],
  ["info.value.length", (later) => (later ? [1, 2] : [1])],
  ["info.value.extra", (later) => (later ? { extra: undefined } : {})],
  ["info.value[0][1]", (later) => new Map([["key", later]])],
  ["info.value[0]", (later) => Buffer.from([Number(later)])],
  ["info.value[0]", (later) => Uint8Array.of(Number(later)).buffer],
])("a difference in %s is seen, unless it is ignored: %#", async ([field, value]) => {
  const changing = () => {
    let calls = 0;
    return { info: () => ({ value: value(calls++ > 0) }) };
  };
  expect(await problemOf(changing())).toMatchObject({ episode: 0, step: 1, field });
  expect(await problemOf(changing(), { ignore: ["info.value"] })).toBeUndefined();
});

test("NaN, cycles and functions are no difference", async () => {
  function info() {
    const value = { loss: Number.NaN, render() {} };
    return Object.assign(value, { value });
  }
  expect(await problemOf({ info })).toBeUndefined();
});

test("every instance is closed", async () => {
  let open = 0;
  let made = 0;
  await check(() => {
    [open, made] = [open + 1, made + 1];
    return Object.assign(new Walk(), { close: () => open-- });
  });
  expect([open, made > 20]).toEqual([0, true]);
});

test("a check that could not fail is refused", async () => {
  const walk = new Walk();
  await expect(check(() => walk)).rejects.toThrow("the same environment twice");
  await expect(check(walk)).rejects.toThrow("a function that makes");
  for (const options of [
    { episodes: 1 },
    { maxSteps: 0 },
    { ignore: [""] },
    { chooseAction: 0 },
    { maxStep: 1 },
    { distinctEpisodes: 33 },
  ]) {
    await expect(check(() => new Walk(), options)).rejects.toMatchObject({ code: "invalid-options" });
  }
});
