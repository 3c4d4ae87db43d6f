import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";
import { defaultRng, Rng } from "../src/index.js";
import { TAIL_START } from "../src/numpy/ziggurat.js";
import { float } from "../src/operations/calls.js";
import { profiles } from "../src/operations.js";

const CALLS_PER_RUN = 500;

const python = (...args) => execFileSync(toolchain("python"), args, { cwd: repositoryRoot, encoding: "utf8" });
const ulp = (value) => 2 ** (Math.floor(Math.log2(Math.abs(value))) - 52);

/** Rule numpy-12: one unit in the last place of a standard value in the tail, and what scaling makes of that. */
function isLastPlaceOfTail(call, ours, theirs) {
  if (call.call !== "normal") return false;
  const [loc, scale, actual, expected] = [call.loc, call.scale, ours, theirs].map(float);
  const standard = (expected - loc) / scale;
  const rounding = loc === 0 && scale === 1 ? 0 : ulp(expected - loc) + ulp(expected);
  return Math.abs(standard) > TAIL_START && Math.abs(actual - expected) <= scale * ulp(standard) + rounding;
}

/** Replays what the peer is doing in another process, and gives the number of calls compared. */
async function compare(profile, runs, implementations) {
  const script = join(repositoryRoot, "tools/vectors/live_streams.py");
  const peer = spawn(toolchain("python"), [script, profile, runs, CALLS_PER_RUN], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void peer.kill());
  const closed = once(peer, "close");
  let compared = 0;
  for await (const line of createInterface(peer.stdout)) {
    const { input, value } = JSON.parse(line);
    const { calls, ...start } = input;
    for (const implementation of implementations) {
      const ours = implementation[profile].run(input);
      const at = calls.findIndex(
        (call, i) => !isDeepStrictEqual(ours[i], value[i]) && !isLastPlaceOfTail(call, ours[i], value[i]),
      );
      if (at !== -1) expect(ours[at], JSON.stringify({ start, at, call: calls[at] })).toEqual(value[at]);
    }
    compared += calls.length;
  }
  expect(await closed).toEqual([0, null]);
  return compared;
}

async function profilesOnPlainPath() {
  vi.resetModules();
  const copy = await import("../src/operations.js");
  vi.stubGlobal("WebAssembly", undefined);
  copy.profiles.numpy.run({ seed: "0", calls: [] });
  vi.unstubAllGlobals();
  return copy.profiles;
}

test("a million mixed calls over 2,000 seeds equal NumPy's, on both paths", async () => {
  expect(await compare("numpy", 2000, [profiles, await profilesOnPlainPath()])).toBeGreaterThan(1_000_000);
});

test.each(["cpython", "mt19937"])("50,000 mixed calls equal the %s peer's", async (profile) => {
  expect(await compare(profile, 100, [profiles])).toBeGreaterThan(50_000);
});

test("a state moves to NumPy and back by the recipe in the docs", () => {
  const [, recipe] = /```python\n(.*?)```/s.exec(readFileSync(join(repositoryRoot, "docs/streams.md"), "utf8"));
  const program = `${recipe}
import json, sys
rng = from_seedpath(json.loads(sys.argv[1]))
drawn = [int(rng.integers(1000)), rng.random(), int(rng.integers(1000))]
print(json.dumps([drawn, to_seedpath(rng)]))`;
  const rng = defaultRng(2n ** 100n);
  rng.integers(1000);
  const [drawn, saved] = JSON.parse(python("-c", program, JSON.stringify(rng)));
  expect(drawn).toEqual([rng.integers(1000), rng.random(), rng.integers(1000)]);
  expect(Rng.fromJSON(saved).toJSON()).toEqual({ ...rng.toJSON(), seed_sequence: null });
});

test("the ziggurat tables are the installed NumPy's", () => {
  const committed = readFileSync(join(repositoryRoot, "spec/tables/ziggurat.json"), "utf8");
  expect(JSON.parse(python("tools/random/ziggurat_tables.py"))).toEqual(JSON.parse(committed));
});
