// The commonest choices of an evaluation, each made before and after one item is added. The ensemble's is tested in llm.
import { expect, test } from "vitest";
import { assign, order, sample, unit } from "../src/index.js";

const rows = Array.from({ length: 1000 }, (_, index) => `row-${index}`);
const newRows = Array.from({ length: 30 }, (_, index) => `new-${index}`);

test("a subset of a tenth loses a row only when the new row takes its place", () => {
  const options = { seed: 42, name: "subset" };
  const before = sample(rows, 100, options);
  const entered = newRows.filter((added) => {
    const after = sample([added, ...rows], 100, options);
    const kept = after.filter((row) => row !== added);
    expect(kept).toEqual(before.slice(0, kept.length));
    return kept.length === 99;
  });
  expect(entered).toEqual(newRows.filter((row) => unit(row, options) < unit(before[99], options)));
  expect(entered).not.toEqual([]);
});

test("no test row moves into training, when a row or a validation group is added", () => {
  const split = (all, groups) => new Map(all.map((row) => [row, assign(row, groups, { seed: 42, name: "split" })]));
  const before = split(rows, { train: 8, test: 2 });
  const movesTo = (after) =>
    new Set(rows.filter((row) => after.get(row) !== before.get(row)).map((row) => after.get(row)));
  expect(new Set(before.values())).toEqual(new Set(["train", "test"]));
  expect(movesTo(split(["new", ...rows], { train: 8, test: 2 }))).toEqual(new Set());
  expect(movesTo(split(rows, { validation: 1, train: 8, test: 2 }))).toEqual(new Set(["validation"]));
});

test("a fifth answer reorders the other four in no question", () => {
  const answers = ["Paris", "Lyon", "Nice", "Lille"];
  const places = rows.map((question) => {
    const options = { seed: 42, name: `answers/${question}` };
    const after = order(["Metz", ...answers], options);
    expect(after.filter((answer) => answer !== "Metz")).toEqual(order(answers, options));
    return after.indexOf("Metz");
  });
  expect(new Set(places).size).toBe(5);
});
