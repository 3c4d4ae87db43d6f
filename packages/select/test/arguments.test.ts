import { contentId } from "@seedpath/core";
import { expect, test } from "vitest";
import { assign, order, pick, sample, unit } from "../src/index.js";
import { lowest } from "../src/lowest.js";

const options = { seed: 42, name: "subset" };
const letters = Object.freeze(["a", "b", "c", "d", "e"]);

test.for([
  ["a frozen list", () => letters],
  ["a set", () => new Set(letters)],
  ["an iterator that runs once", () => letters.values()],
])("takes %s", ([, items]) => {
  expect(order(items(), options)).toEqual(["e", "c", "b", "a", "d"]);
  expect(sample(items(), 2, options)).toEqual(["e", "c"]);
  expect(pick(items(), options)).toBe("e");
});

test("gives back the items themselves, and an integer is its text", () => {
  const rows = [{ id: 1 }, { id: 2n }, { id: "3" }];
  const ordered = order(rows, { ...options, key: (row) => row.id });
  expect(ordered.map((row) => String(rows.indexOf(row) + 1))).toEqual(order(["1", "2", "3"], options));
});

test("a key function cannot see an item's position", () => {
  const key = (...given) => (given.length === 1 ? given[0] : undefined);
  expect(order(letters, { ...options, key })).toEqual(order(letters, options));
  expect(sample(letters, 5, { ...options, key })).toEqual(order(letters, options));
});

test("an undefined seed is fresh for each call", () => {
  expect(unit("a", { seed: undefined, name: "n" })).not.toBe(unit("a", { seed: undefined, name: "n" }));
});

test("the heap under sample compares only what it has kept", () => {
  const seen = new Set();
  function* falling() {
    for (let value = 1000; value > 0; value--) {
      expect(Math.max(value, ...seen)).toBeLessThanOrEqual(value + 4);
      seen.clear();
      yield value;
    }
  }
  expect(lowest(falling(), 3, (a, b) => seen.add(a).add(b) && a - b)).toEqual([1, 2, 3]);
});

test.for([
  [() => sample(letters, 6, options), "too-few-items", "6 items were asked for, out of 5"],
  [() => pick([], options), "too-few-items", "1 item was asked for, out of 0"],
  [() => sample(letters, 1.5, options), "invalid-options", "size of the sample is 1.5"],
  [() => sample(letters, -1, options), "invalid-options", "size of the sample is -1"],
  [() => order([7, "7"], options), "duplicate-key", 'Two items have the key "7"'],
  [() => order([{ id: 1 }], options), "invalid-task-id", "Pass the option key"],
  [() => unit({ id: 1 }, options), "invalid-task-id", "Pass the option key"],
  [() => order([{}], { ...options, key: (row) => row.id }), "invalid-task-id", "The option key gave undefined"],
  [() => order([{ id: 1 }], { ...options, key: "id" }), "invalid-options", "Pass a function"],
  [() => pick(letters, { ...options, weight: () => undefined }), "invalid-weight", 'weight of "a" is undefined'],
  [() => pick(letters, { ...options, weight: () => "1" }), "invalid-weight", 'weight of "a" is "1"'],
  [() => pick(letters, { ...options, weights: [1] }), "invalid-options", "weights"],
  [() => order(letters, { name: "n" }), "invalid-options", "needs the option seed"],
  [() => order(letters, { seed: 42 }), "invalid-options", "needs the option name"],
  [() => order({ a: 1 }, options), "invalid-options", "takes a list or another iterable"],
  [() => assign("a", ["train", "test"], options), "invalid-options", "weights by group"],
  [() => contentId("a", undefined), "invalid-text", "contentId takes texts"],
])("refuses case %#", ([action, code, message]) => {
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringContaining(message) }));
});
