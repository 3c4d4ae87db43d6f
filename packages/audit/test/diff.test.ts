import fc from "fast-check";
import { expect, test } from "vitest";
import { diff } from "../src/index.js";
import { manifestOf } from "./runs.js";

test("warns when the files have nothing in common", async () => {
  const difference = await diff(manifestOf(), manifestOf({ tasks: ["A"] }));
  expect(difference).toMatchObject({ ok: true, unchanged: 0, warnings: [expect.stringMatching("nothing in common")] });
  expect((await diff(manifestOf(), manifestOf({ tasks: ["a"] }))).warnings).toEqual([]);
});

test("agrees with a comparison of plain maps, and its lists can be read twice", async () => {
  const place = fc.tuple(
    fc.integer({ min: 0, max: 30 }),
    fc.constantFrom(0, 1, 2 ** 32, 2 ** 53 - 1),
    fc.constantFrom("p", "q", ""),
  );
  const file = fc.dictionary(
    place.map((parts) => JSON.stringify(parts)),
    fc.nat(2),
    { minKeys: 1, maxKeys: 200, size: "max" },
  );
  const linesOf = (seeds) =>
    Object.entries(seeds).map(([key, seed]) => {
      const [task, rep_index, path] = JSON.parse(key);
      return `${JSON.stringify({ global_seed: 1, task_id: String(task), rep_index, seeds: { [path]: seed } })}\n`;
    });
  const keysOf = (list) => [...list].map((seed) => JSON.stringify([Number(seed.task_id), seed.rep_index, seed.path]));
  const property = fc.asyncProperty(file, file, async (before, after) => {
    const { added, removed, changed, unchanged } = await diff(linesOf(before), linesOf(after));
    const shared = Object.keys(before).filter((key) => key in after);
    expect(keysOf(added)).toEqual(Object.keys(after).filter((key) => !(key in before)));
    expect(keysOf(removed)).toEqual(Object.keys(before).filter((key) => !(key in after)));
    expect(keysOf(changed)).toEqual(shared.filter((key) => before[key] !== after[key]));
    expect(unchanged).toBe(shared.length - changed.length);
    for (const list of [added, removed, changed]) expect(JSON.parse(JSON.stringify(list))).toHaveLength(list.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
