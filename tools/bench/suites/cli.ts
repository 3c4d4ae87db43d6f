import { spawnSync } from "node:child_process";
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { repositoryRoot } from "../../toolchains.js";
import { formatNanoseconds, type Row } from "../measure.js";

interface Cost {
  nanoseconds: number;
  megabytes: number;
}

const REPORT_PEAK_MEMORY =
  'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** Standard output goes to a file, since a diff prints hundreds of megabytes. */
function runOnce(folder: string, args: string[], expectedStatus = 0): Cost {
  const command = ["--import", REPORT_PEAK_MEMORY, join(repositoryRoot, "packages/cli/dist/main.js"), ...args];
  const output = openSync(join(folder, "output"), "w");
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, command, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", output, "pipe"],
  });
  const nanoseconds = (performance.now() - start) * 1e6;
  closeSync(output);
  if (status !== expectedStatus) throw new Error(stderr);
  return { nanoseconds, megabytes: (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6 };
}

const fastest = (costs: Cost[]): Cost => costs.reduce((a, b) => (a.nanoseconds < b.nanoseconds ? a : b));

/** Writes the task file, and gives the arguments that plan ten seeds for each task. */
function planOf(folder: string, taskCount: number): string[] {
  const tasks = Array.from({ length: taskCount }, (_, index) => `{"id":"task_${index}"}\n`);
  writeFileSync(join(folder, "tasks.jsonl"), tasks.join(""));
  return ["plan", "tasks.jsonl", "--repetitions", "5", "--path", "agents/solver", "--path", "agents/critic"];
}

function planAndVerify(folder: string, taskCount: number, rounds: number): [plan: Cost, verify: Cost] {
  const plan = [...planOf(folder, taskCount), "--seed", "42", "--out", "seeds.jsonl"];
  const costs = Array.from({ length: rounds }, () => ({
    plan: runOnce(folder, plan),
    verify: runOnce(folder, ["verify", "seeds.jsonl"]),
  }));
  return [fastest(costs.map(({ plan }) => plan)), fastest(costs.map(({ verify }) => verify))];
}

function diffOfChangedSeeds(folder: string): Cost {
  const plan = planOf(folder, 500_000);
  for (const seed of ["1", "2"]) runOnce(folder, [...plan, "--seed", seed, "--out", `${seed}.jsonl`]);
  return runOnce(folder, ["diff", "1.jsonl", "2.jsonl"], 1);
}

/** A million tasks with a short prompt and one seed each, so that reading is most of the work. */
function planFromEachFormat(folder: string): Row[] {
  const ids = Array.from({ length: 1_000_000 }, (_, index) => `task_${index}`);
  const prompts = ids.map((_id, index) => `What is ${index} times ${(index * 7919) % 1009}? Answer with a number.`);
  const lines = ids.map((id, index) => `${JSON.stringify({ id, prompt: prompts[index] })}\n`).join("");
  const columnData = [
    { name: "id", data: ids },
    { name: "prompt", data: prompts },
  ];
  const files = {
    "JSON Lines": lines,
    gzip: gzipSync(lines),
    // pyarrow puts a million rows in one row group too, which is the layout that needs the most memory.
    Parquet: new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: ids.length })),
  };
  const [plain, ...others] = Object.entries(files).map(([format, content]) => {
    writeFileSync(join(folder, "tasks"), content);
    const plan = ["plan", "tasks", "--seed", "42", "--path", "solver", "--out", "seeds.jsonl"];
    return { format, ...fastest([runOnce(folder, plan), runOnce(folder, plan)]) };
  });
  return others.map((cost) => {
    const ratio = cost.nanoseconds / (plain as Cost).nanoseconds;
    return {
      name: `\`plan\`, 1 million tasks from ${cost.format}`,
      ours: shown(cost),
      result: `${ratio.toFixed(2)}x the time of JSON Lines`,
      target: "1.5x, 500 MB",
      met: ratio <= 1.5 && cost.megabytes < 500,
    };
  });
}

function againstPlan(name: string, verify: Cost, plan: Cost): Row {
  const ratio = verify.nanoseconds / plan.nanoseconds;
  return {
    name,
    ours: shown(verify),
    result: `${ratio.toFixed(2)}x the time of \`plan\``,
    target: "1x",
    met: ratio <= 1,
  };
}

const shown = ({ nanoseconds, megabytes }: Cost): string =>
  `${formatNanoseconds(nanoseconds)}, ${megabytes.toFixed(0)} MB`;

export default async function cli(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-bench-"));
  try {
    const [plan, verify] = planAndVerify(folder, 100_000, 5);
    const [largePlan, largeVerify] = planAndVerify(folder, 1_000_000, 2);
    const diff = diffOfChangedSeeds(folder);
    const growth = largePlan.nanoseconds / plan.nanoseconds;
    return [
      {
        name: "`plan`, 1 million seeds",
        ours: shown(plan),
        target: "5 s, 300 MB",
        met: plan.nanoseconds < 5e9 && plan.megabytes < 300,
      },
      {
        name: "`plan`, 10 million seeds",
        ours: shown(largePlan),
        result: `${growth.toFixed(1)}x the time`,
        target: "about 10x",
        met: growth < 11,
      },
      ...planFromEachFormat(folder),
      againstPlan("`verify`, 1 million seeds", verify, plan),
      againstPlan("`verify`, 10 million seeds", largeVerify, largePlan),
      { name: "`diff`, 5 million changed seeds", ours: shown(diff), target: "under 1 GB", met: diff.megabytes < 1000 },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
