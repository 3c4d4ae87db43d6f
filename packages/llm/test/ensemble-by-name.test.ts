import { pick } from "@seedpath/select";
import { expect, test } from "vitest";
import { LLMEnsemble } from "../src/index.js";
import { codeOf } from "./fake-server.js";

const model = (name, more = {}) => ({ name, seed: 42, generate: (_, { seed }) => `${name} ${seed}`, ...more });
const byName = (...models) => new LLMEnsemble(models, { picks: "by-name" });
const old = [model("a", { weight: 3 }), model("b")];
const replies = (ensemble, count = 1000) =>
  Promise.all(Array.from({ length: count }, (_, iteration) => ensemble.forIteration(iteration).generate("p")));

test("a pick is that of seedpath/select, under the iteration, the sample and the attempt", async () => {
  const named = (name) =>
    pick(old, { seed: 42, name, key: (each) => each.name, weight: (each) => each.weight ?? 1 }).name;
  for (let at = 1; at < 40; at++) {
    const [ensemble, steps] = [byName(...old), { sample: at, attempt: 2 }];
    expect((await ensemble.generate("p", steps))[0]).toBe(named(`pick/sample/${at}/attempt/2`));
    expect((await ensemble.forIteration(at).generate("p"))[0]).toBe(named(`pick/${at}`));
    expect((await ensemble.forIteration(0).generate("p", steps))[0]).toBe(named(`pick/0/sample/${at}/attempt/2`));
  }
});

test.for([
  ["first, with its own seed", [model("c", { seed: 7 }), ...old]],
  ["last, without a seed", [...old, model("c", { seed: undefined })]],
])("a model that is added %s takes picks only for itself", async ([, models]) => {
  const [before, after] = [await replies(byName(...old)), await replies(byName(...models))];
  const moved = after.filter((reply, iteration) => reply !== before[iteration]);
  expect(new Set(moved.map((reply) => reply[0]))).toEqual(new Set(["c"]));
  expect(Math.abs(moved.length - 200)).toBeLessThan(40);
});

test("picks in order move between the old models, which is what OpenEvolve does", async () => {
  const before = await replies(new LLMEnsemble(old));
  const after = await replies(new LLMEnsemble([...old, model("c")], { picks: "in-order" }));
  expect(after.some((reply, iteration) => reply[0] !== "c" && reply !== before[iteration])).toBe(true);
});

test("one sample can be replayed alone", async () => {
  const all = await byName(...old)
    .forIteration(3)
    .generateSamples("p", 12);
  const alone = all.map((_, sample) =>
    byName(...old)
      .forIteration(3)
      .generate("p", { sample }),
  );
  expect(await Promise.all(alone)).toEqual(all);
  expect(new Set(all.map((reply) => reply[0])).size).toBe(2);
});

test("refuses two models of one name, and a misspelt option", () => {
  expect(codeOf(() => byName(model("a"), model("a")))).toBe("invalid-ensemble");
  expect(codeOf(() => new LLMEnsemble(old, { picks: "name" }))).toBe("invalid-options");
});
