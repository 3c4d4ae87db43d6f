import { execFileSync, spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { repositoryRoot, toolchain } from "../../../tools/toolchains.js";
import { expectToMeet } from "../../../tools/vector-tests.js";
import { defaultRng, RandomState, Rng } from "../src/index.js";
import { TAIL_START } from "../src/numpy/samplers/normal.js";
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

/** The runs that the peer is making in another process. */
async function* peerRuns(profile, runs, ...seed) {
  const script = join(repositoryRoot, "tools/vectors/live_streams.py");
  const peer = spawn(toolchain("python"), [script, profile, runs, CALLS_PER_RUN, ...seed], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void peer.kill());
  const closed = once(peer, "close");
  for await (const line of createInterface(peer.stdout)) yield JSON.parse(line);
  expect(await closed).toEqual([0, null]);
}

/** Replays the peer's runs, and gives the number of calls compared. */
async function compare(profile, runs, implementations) {
  let compared = 0;
  for await (const { input, value } of peerRuns(profile, runs)) {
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

test.each(["numpy-distributions", "numpy-legacy"])(
  "100,000 calls of %s on fresh seeds meet NumPy's",
  async (profile) => {
    const seed = process.env.SEEDPATH_LIVE_SEED ?? randomInt(2 ** 32);
    const implementations = [profiles, await profilesOnPlainPath()];
    let compared = 0;
    for await (const { input, value, tolerance } of peerRuns(profile, 200, seed)) {
      for (const implementation of implementations) {
        const actual = { value: implementation[profile].run(input) };
        expectToMeet({ expected: { value }, tolerance }, actual, `Repeat this run with SEEDPATH_LIVE_SEED=${seed}`);
      }
      compared += input.calls.length;
    }
    expect(compared).toBeGreaterThan(100_000);
  },
);

test.each(["cpython", "mt19937"])("50,000 mixed calls equal the %s peer's", async (profile) => {
  expect(await compare(profile, 100, [profiles])).toBeGreaterThan(50_000);
});

function recipeOf(name) {
  const page = readFileSync(join(repositoryRoot, "docs/streams.md"), "utf8");
  return [...page.matchAll(/```python\n(.*?)```/gs)].find(([, code]) => code.includes(`def ${name}(`))[1];
}

test("a state moves to NumPy and back by the recipe in the docs", () => {
  const program = `${recipeOf("from_seedpath")}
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

test("a RandomState moves to NumPy and back by the recipe in the docs, with its waiting normal value", () => {
  const program = `${recipeOf("random_state_from_seedpath")}
import json, sys
stream = random_state_from_seedpath(json.loads(sys.argv[1]))
drawn = [stream.normal(), stream.random(), stream.normal()]
print(json.dumps([drawn[:2], random_state_to_seedpath(stream), stream.normal(), stream.random()]))`;
  const stream = new RandomState([1, 2]);
  stream.normal();
  const [drawn, saved, ...after] = JSON.parse(python("-c", program, JSON.stringify(stream)));
  expect(drawn).toEqual([stream.normal(), stream.random()]);
  const back = RandomState.fromJSON(saved);
  expect([back.normal(), back.random()]).toEqual(after);
});

test.each([
  ["normal", "ziggurat.json"],
  ["exponential", "ziggurat-exponential.json"],
])("the tables of the %s ziggurat are the installed NumPy's", (name, file) => {
  const committed = readFileSync(join(repositoryRoot, "spec/tables", file), "utf8");
  expect(JSON.parse(python("tools/random/ziggurat_tables.py", name))).toEqual(JSON.parse(committed));
});
