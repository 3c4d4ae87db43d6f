import { Mt19937 } from "seedpath/random";
import { checkEnvironment, Environment } from "seedpath/rl";
import { expect, test, vi } from "vitest";
import { ConfiguringDynamics, loadHighs } from "./configuring.js";
import { drawSetCover } from "./set-cover.js";

test("the program shows a reproducible program, environment and episode", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  await import("./main.js");
  const lines = log.mock.calls.flat();
  // What Ecole draws as randomseedshift after seed(754), env.seed(8462) and env.seed(81), read back from HiGHS.
  const [program, environment] = [
    [1979043008, 1039974466, 542571492],
    [1716571398, 1297901385, 2104976747],
  ];
  const solverSeeds = lines.map((line) => Number(/seed (\d+)/.exec(line)[1]));
  expect(solverSeeds).toEqual([...program, ...environment, 1029897057, 1029897057, 1029897057]);
  expect(new Set(lines.slice(6)).size).toBe(1);
});

test("the solver's work depends on the drawn seed and on nothing else", async () => {
  const dynamics = new ConfiguringDynamics(await loadHighs());
  const report = await checkEnvironment(() => new Environment(dynamics), {
    makeInstance: () => drawSetCover(new Mt19937(1)),
    chooseAction: (rng, { actionSet }) => rng.choice(actionSet),
    episodes: 2,
  });
  expect(report).toEqual({ ok: true });
});
