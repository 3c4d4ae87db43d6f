import { join } from "node:path";
import { repositoryRoot, toolchain } from "../../toolchains.js";
import { againstMaseval } from "../maseval.js";
import { external, type Row, race } from "../measure.js";

const port = join(repositoryRoot, "packages/ports/python");

export default async function python(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const scheme of ["classic", "wide"]) {
    const ours = external("env", [`PYTHONPATH=${port}/src`, toolchain("python"), join(port, "bench.py"), scheme]);
    rows.push(
      await race({ name: `Python \`derive_seed\`, ${scheme}, logged`, ours, ...againstMaseval(), minimumSpeedup: 1 }),
    );
  }
  return rows;
}
