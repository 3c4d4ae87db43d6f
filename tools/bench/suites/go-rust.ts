import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { requireCompilers } from "../../compilers.js";
import { repositoryRoot } from "../../toolchains.js";
import { againstMaseval } from "../maseval.js";
import { external, type Row, race } from "../measure.js";
import { againstNumpy } from "./streams.js";

const ports = [
  {
    name: "Go `DeriveSeed`",
    folder: "go",
    compiler: "go",
    build: ["build", "-o", "target/bench", "./internal/bench"],
    program: "target/bench",
    fill: { name: "Go `FillFloat64`, per value", workload: "fill-random" },
  },
  {
    name: "Rust `derive_seed`",
    folder: "rust",
    compiler: "cargo",
    build: ["build", "--quiet", "--locked", "--release", "--target-dir", "target", "--example", "bench"],
    program: "target/release/examples/bench",
    fill: { name: "Rust `fill_random`, per value", workload: "uniform" },
  },
] as const;

export default async function goAndRust(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { name, folder, compiler, build, program, fill } of ports) {
    requireCompilers(compiler);
    const cwd = join(repositoryRoot, "packages/ports", folder);
    execFileSync(compiler, build, { cwd });
    for (const scheme of ["classic", "wide"]) {
      const ours = external(join(cwd, program), [scheme]);
      rows.push(await race({ name: `${name}, ${scheme}, logged`, ours, ...againstMaseval(), minimumSpeedup: 8 }));
    }
    const ours = external(join(cwd, program), [fill.workload]);
    rows.push(await race({ name: fill.name, ours, ...againstNumpy("fill-random"), minimumSpeedup: 1 }));
  }
  return rows;
}
