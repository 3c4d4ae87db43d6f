import { afterAll, expect, test } from "vitest";
import { createWorkspace, replayCommands } from "./project.js";
import { jest, mocha, node, playwright, vitest } from "./runners.js";
import { valuesOfName } from "./values.js";

const workspace = createWorkspace();
afterAll(workspace.remove);

const source = `describe("a", () => test("b c", ({ seed, seeds, rng }) => {
  record("b c", valuesOf({ seed, seeds, rng }));
  throw new Error("on purpose");
}));`;

test.concurrent.for([vitest, jest, playwright, node, mocha])(
  "$name seeds a test and reports its failure",
  async (runner) => {
    const { output, values } = await workspace
      .project(runner, { "x.test.js": source })
      .run([], { env: { SEEDPATH_SEED: "42" } });
    const expected = valuesOfName(["test/x.test.js", "a", "b c"], { globalSeed: 42 });
    expect(values, output).toEqual({ "b c": expected });
    expect(output).toContain(`"seed" = ${expected.seed}`);
    expect(replayCommands(output)).toEqual([expect.stringMatching(/^SEEDPATH_SEED=42 /)]);
  },
);
