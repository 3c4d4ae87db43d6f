import { checkEnvironment } from "seedpath/rl";
import { expect, test, vi } from "vitest";
import { CartPole } from "./cartpole.js";

test("seed 42 starts where Gymnasium does", () => {
  const printedByGymnasium = [0.0273956, -0.00611216, 0.03585979, 0.0197368];
  const { observation } = new CartPole().reset({ seed: 42 });
  expect(observation.map((value) => Number(Math.fround(value).toFixed(8)))).toEqual(printedByGymnasium);
});

test("it passes the determinism check", async () => {
  const report = await checkEnvironment(() => new CartPole(), { chooseAction: (rng) => rng.integers(0, 2) });
  expect(report).toEqual({ ok: true });
});

test("the program replays episode 7 alone", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("./main.js");
  const lines = log.mock.calls.flat();
  expect(new Set(lines.slice(0, 10).map((line) => line.split("seed")[1])).size).toBe(10);
  expect(lines.slice(10)).toEqual(["and alone:", lines[7]]);
});
