// What Python writes, TypeScript must read, and the other way round.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildManifest, DefaultSeedGenerator } from "seedpath";
import { GymEnvironment } from "seedpath/rl";
import { expect, test } from "vitest";
import { CartPole } from "../../../examples/cartpole/cartpole.js";
import { toolchain } from "../../../tools/toolchains.js";
import { runCli, scratchFile, scratchFolder } from "../../cli/test/run-cli.js";

const port = join(import.meta.dirname, "../python");

function python(args: string[], input = "") {
  const env = { ...process.env, PYTHONPATH: join(port, "src"), PYTHONUTF8: "1" };
  return execFileSync(toolchain("python"), args, { env, input, encoding: "utf8" });
}

/** Runs `code` with `given` as a variable. */
function run(code: string, given: unknown = null) {
  const start = "import json, sys\nfrom seedpath import *\ngiven = json.load(sys.stdin)";
  return python(["-c", `${start}\n${code}`], JSON.stringify(given));
}

async function verify(file: string) {
  const { status, stdout } = await runCli(["verify", "--json", file]);
  return { status, ...JSON.parse(stdout) };
}

/** In code point order, which differs from JavaScript's own in the last two. */
const names = ["\b\f\n\u001f\u007f", '"\\/', "10", "9", "__proto__", "é\u2028", "\uff5e", "😀"];

test.for([
  ["classic", "42"],
  ["wide", "-9007199254740993"],
] as const)("a %s manifest has the bytes of plan, and is verified", async ([scheme, seed]) => {
  const manifest = run(
    `root, names = DefaultSeedGenerator(${seed}, scheme="${scheme}"), given[::-1]
runs = [root.for_task(task).for_repetition(index) for task in names for index in (1, 0)]
for run in runs:
    for name in names:
        run.derive_seed(name)
    run.derive_seed("judge", per_repetition=False)
print(build_manifest(runs), end="")`,
    names,
  );
  const tasks = scratchFile("tasks.json", JSON.stringify(names.map((id) => ({ id }))));
  const paths = [...names.map((name) => `--path=${name}`), "--constant=judge"];
  const planned = await runCli(["plan", tasks, `--seed=${seed}`, `--scheme=${scheme}`, "--repetitions=2", ...paths]);
  expect(manifest).toBe(planned.stdout);
  expect(await verify(scratchFile("seeds.jsonl", manifest))).toMatchObject({ status: 0, ok: true, rows: 16 });
});

test("manifests agree on a task without repetitions, and on a disabled run", () => {
  const tasks = [new DefaultSeedGenerator({ globalSeed: 0 }).forTask(7), new DefaultSeedGenerator().forTask("off")];
  for (const task of tasks) task.deriveSeed("judge", { perRepetition: false });
  const manifest = run(`tasks = [DefaultSeedGenerator(0).for_task(7), DefaultSeedGenerator().for_task("off")]
for task in tasks:
    task.derive_seed("judge", per_repetition=False)
print(build_manifest(tasks), end="")`);
  expect(manifest).toBe(buildManifest(tasks));
});

test("a saved context keeps its bytes and its seeds", () => {
  const root = new DefaultSeedGenerator({ globalSeed: 2n ** 64n, scheme: "wide", record: false });
  const generators = [
    new DefaultSeedGenerator(),
    ...names.map((name) => root.forTask(name).forRepetition(3).child(name)),
  ];
  const restored = run(
    'print(json.dumps([[g.to_json(), g.derive_seed("a")] for g in map(DefaultSeedGenerator.from_json, given)]))',
    generators.map((generator) => JSON.stringify(generator)),
  );
  expect(JSON.parse(restored)).toEqual(generators.map((each) => [JSON.stringify(each), each.deriveSeed("a") ?? null]));
});

test.for(["42", "18446744073709551617"])("verify accepts a real MASEval run with wide and seed %s", async (seed) => {
  const folder = scratchFolder();
  python([join(port, "tests/fixtures/maseval_benchmark.py"), folder, seed]);
  const report = await verify(join(folder, "results.jsonl"));
  expect(report).toMatchObject({ status: 0, ok: true, rows: 6, seeds_checked: 12, warnings: [] });
});

test("episode 7 of a named CartPole has the same start and actions in real Gymnasium", () => {
  const seeds = new DefaultSeedGenerator({ globalSeed: 42 }).forTask("cartpole").forRepetition(0);
  const env = new GymEnvironment(new CartPole(), { seeds, name: "train" });
  const { observation, info } = env.reset({ episode: 7 });
  const actions = Array.from({ length: 20 }, () => env.actionRng.integers(0, 2));
  const theirs = run(`import gymnasium
from seedpath.rl import GymEnvironment
seeds = DefaultSeedGenerator(42).for_task("cartpole").for_repetition(0)
env = GymEnvironment(gymnasium.make("CartPole-v1"), seeds=seeds, name="train")
for _ in range(8):
    _, info = env.reset()
actions = [int(env.action_space.sample()) for _ in range(20)]
print(json.dumps({"observation": list(env.unwrapped.state), "info": info, "actions": actions}))`);
  expect(JSON.parse(theirs)).toEqual({ observation, info, actions });
});
