import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { repositoryRoot } from "../../toolchains.js";
import { formatNanoseconds, type Row } from "../measure.js";

interface Cost {
  nanoseconds: number;
  megabytes: number;
}

const REPORT_PEAK_MEMORY = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

function runOnce(args: string[]): Cost {
  const command = ["--import", REPORT_PEAK_MEMORY, join(repositoryRoot, "packages/cli/dist/main.js"), ...args];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  return {
    nanoseconds: (performance.now() - start) * 1e6,
    megabytes: (Number(stdout.trim().split("\n").at(-1)) * 1024) / 1e6,
  };
}

function fastestOf(rounds: number, args: string[]): Cost {
  return Array.from({ length: rounds }, () => runOnce(args)).reduce((a, b) => (a.nanoseconds < b.nanoseconds ? a : b));
}

function planAndVerify(folder: string, taskCount: number): [plan: Cost, verify: Cost] {
  const [tasks, out] = [join(folder, "tasks.jsonl"), join(folder, "seeds.jsonl")];
  writeFileSync(tasks, Array.from({ length: taskCount }, (_, index) => `{"id":"task_${index}"}\n`).join(""));
  const paths = ["--path", "agents/solver", "--path", "agents/critic"];
  return [
    fastestOf(3, ["plan", tasks, "--seed", "42", "--repetitions", "5", ...paths, "--out", out]),
    fastestOf(1, ["verify", out]),
  ];
}

const shown = ({ nanoseconds, megabytes }: Cost): string =>
  `${formatNanoseconds(nanoseconds)}, ${megabytes.toFixed(0)} MB`;

export default async function cli(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "seedpath-bench-"));
  try {
    const [plan, verify] = planAndVerify(folder, 100_000);
    const [largePlan, largeVerify] = planAndVerify(folder, 1_000_000);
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
      { name: "`verify`, 1 million seeds", ours: shown(verify) },
      { name: "`verify`, 10 million seeds", ours: shown(largeVerify) },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
