import { join } from "node:path";
import { DefaultSeedGenerator } from "@seedpath/core";
import { expect, test, vi } from "vitest";
import { sampleRun } from "./sample-run.js";

test("a run that release 0.2 recorded replays", async () => {
  const fetch = vi.fn();
  const replies = await sampleRun(join(import.meta.dirname, "samples/recordings-0.2"), "replay", fetch);
  // The sample's server answered each chat with the seed that it got.
  const run = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("t").forRepetition(1);
  const seeds = ["agent", "agent/sample/1", "agent/turn/1"].map((path) => String(run.deriveSeed(path)));
  expect(replies.map(({ choices, data }) => choices?.[0].message.content ?? data[0].embedding)).toEqual([
    ...seeds,
    [0.5],
  ]);
  expect(fetch).not.toHaveBeenCalled();
});
