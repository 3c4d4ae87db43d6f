// What `npm start` runs: plan the seeds of a small benchmark, look at them, and verify the manifest.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const cwd = fileURLToPath(new URL("..", import.meta.url));

function seedpath(command) {
  console.log(`\n$ seedpath ${command}`);
  execFileSync(process.execPath, ["dist/esm/cli/main.js", ...command.split(" ")], { cwd, stdio: "inherit" });
}

const plan = "plan examples/tasks.csv --seed 42 --repetitions 2 --path agents/solver --constant agents/judge";
seedpath(plan);
seedpath(`${plan} --out seeds.jsonl`);
seedpath("verify seeds.jsonl");
