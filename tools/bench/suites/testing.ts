import { type StartTest, testStarter } from "../../../packages/testing/src/test-seeds.js";
import { TitleCounts } from "../../../packages/testing/src/twins.js";
import { bestOfAlternating, type Round, type Row, timed, withinBudget } from "../measure.js";

const BUDGET = 50_000;
const tests = Array.from({ length: 5000 }, (_, index) => ["refunds", "in euros", `rounds order ${index} to cents`]);

type Fixtures = ReturnType<StartTest>["fixtures"];

/** All that an adapter does for a test, without the runner's own cost of calling a fixture. */
function fileOfTests(body: (fixtures: Fixtures) => unknown): Round {
  const [start, file] = [testStarter({}), import.meta.filename];
  return timed(tests.length, () => {
    const counts = new TitleCounts();
    for (const titles of tests) counts.add(titles);
    for (const titles of tests) body(start({ file, titles: () => counts.unique(file, titles) }).fixtures);
  });
}

export default async function testing(): Promise<Row[]> {
  const [seedOnly, everything] = await bestOfAlternating([
    fileOfTests(({ seed }) => seed),
    fileOfTests(({ seed, seeds, rng }) => seed + (seeds.deriveSeed("agent") ?? 0) + rng.random()),
  ]);
  return [
    withinBudget("Test fixture, `seed`", seedOnly, BUDGET),
    withinBudget("Test fixture, `seed`, `seeds` and `rng`", everything, BUDGET),
  ];
}
