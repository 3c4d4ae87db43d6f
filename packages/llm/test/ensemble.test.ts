import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { LLMEnsemble } from "../src/index.js";
import { codeOf, messages } from "./fake-server.js";

const model = (name, more = {}) => ({ name, generate: (messages, { seed }) => ({ name, messages, seed }), ...more });
const pair = () => new LLMEnsemble([model("a", { seed: 42 }), model("b", { seed: 123 })]);

test("hands over a prompt, or a system message and a conversation, with one seed", async () => {
  const ensemble = new LLMEnsemble([model("a", { seed: 42 })]).forIteration(0);
  expect(await ensemble.generate("Hi")).toEqual({ name: "a", messages, seed: 1408881883 });
  const system = { role: "system", content: "Be brief" };
  expect(await ensemble.generateWithContext("Be brief", messages)).toMatchObject({
    messages: [system, ...messages],
    seed: 1408881883,
  });
});

test("concurrent iterations get what they would get alone", async () => {
  const [shared, iterations] = [pair(), [0, 1, 2, 3, 4, 5]];
  const twice = async (ensemble, pause) => [
    await ensemble.generate("p"),
    await sleep(pause),
    await ensemble.generate("p"),
  ];
  const together = await Promise.all(iterations.map((index) => twice(shared.forIteration(index), 6 - index)));
  for (const index of iterations) {
    const alone = pair();
    alone.reseed(index);
    expect(together[index]).toEqual(await twice(alone, 0));
  }
});

test("samples have distinct seeds, reseeded or not", async () => {
  for (const ensemble of [pair(), pair().forIteration(3)]) {
    expect(new Set((await ensemble.generateSamples("p", 20)).map(({ seed }) => seed)).size).toBe(20);
  }
});

test("without a seed none is sent, and picks stay random", async () => {
  const replies = () =>
    new LLMEnsemble([model("a"), model("b", { seed: null })]).forIteration(3).generateSamples("p", 64);
  const [first, second] = [await replies(), await replies()];
  expect(first.filter(({ seed }) => seed !== undefined)).toEqual([]);
  expect(first).not.toEqual(second);
});

test("a model may be an instance with state of its own", async () => {
  class Counter {
    name = "counter";
    calls = 0;
    generate() {
      return ++this.calls;
    }
  }
  expect(await new LLMEnsemble([new Counter()]).forIteration(1).generateSamples("p", 2)).toEqual([1, 2]);
});

test.each([
  [[model("a", { weight: "1" })], "invalid-ensemble"],
  [[model("a", { weight: null })], "invalid-ensemble"],
  [[model("a", { seed: "42" })], "invalid-ensemble"],
  [[{ name: "a" }], "invalid-ensemble"],
  [model("a"), "invalid-ensemble"],
  [[model("a", { randomSeed: 42 })], "invalid-options"],
])("refuses the models %j", (models, code) => expect(codeOf(() => new LLMEnsemble(models))).toBe(code));

test("a refused request takes no pick", async () => {
  const ensemble = pair();
  await expect(ensemble.generate("p", { sede: 1 })).rejects.toMatchObject({ code: "invalid-options" });
  await expect(ensemble.generate("p", { seed: "7" })).rejects.toMatchObject({ code: "invalid-request-seed" });
  await expect(ensemble.generate(messages)).rejects.toThrow(/generateWithContext/);
  await expect(ensemble.generateSamples("p", 2, { seed: 7 })).rejects.toMatchObject({ code: "invalid-options" });
  expect(await ensemble.generateSamples("p", 16)).toEqual(await pair().generateSamples("p", 16));
});

test("a seed for the whole ensemble is refused, not dropped", () => {
  expect(codeOf(() => new LLMEnsemble([model("a")], { seed: 42 }))).toBe("invalid-options");
});
