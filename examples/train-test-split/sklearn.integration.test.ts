import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { join } from "node:path";
import { expect, test } from "vitest";
import { toolchain } from "../../tools/toolchains.js";
import { trainTestSplit } from "./split.js";

test("the split equals scikit-learn's row for row, for fixed seeds and a fresh one", () => {
  const requests = [0, 42, 2 ** 32 - 1, randomInt(2 ** 32)].flatMap((seed) =>
    [10, 100, 149, 150].flatMap((count) => [0.07, 0.2, 0.25, 1 / 3, 0.9].map((share) => [count, share, seed])),
  );
  const args = [join(import.meta.dirname, "sklearn_splits.py"), JSON.stringify(requests)];
  const { rows, splits } = JSON.parse(execFileSync(toolchain("python"), args, { encoding: "utf8" }));
  expect(rows).toHaveLength(150);
  for (const [index, [count, share, seed]] of requests.entries()) {
    expect(trainTestSplit(rows.slice(0, count), share, seed), `${[count, share, seed]}`).toEqual(splits[index]);
  }
});

test.each([0, 1, 2, Number.NaN])("a test share of %d is refused", (share) => {
  expect(() => trainTestSplit([1, 2, 3], share, 0)).toThrow("leaves one side empty");
});
