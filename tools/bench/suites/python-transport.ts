import { join } from "node:path";
import { repositoryRoot, toolchain } from "../../toolchains.js";
import { bestOfAlternating, external, formatNanoseconds, type Row, withinBudget } from "../measure.js";

const port = join(repositoryRoot, "packages/ports/python");
const BUDGET = 300_000;

/** The cost grows with the number of JSON values, so the 4 kB come as a short and as a long conversation. */
export default async function pythonTransport(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const messages of [5, 21]) {
    const program = [`PYTHONPATH=${port}/src`, toolchain("python"), join(port, "bench_transport.py")];
    const through = (kind: string) => external("env", [...program, kind, `${messages}`]);
    const [bare, byHand, ours] = await bestOfAlternating([through("bare"), through("by-hand"), through("seedpath")], 3);
    const name = `Python \`SeededTransport\` with a log, added to a 4 kB request of ${messages} messages`;
    rows.push({
      ...withinBudget(name, ours - bare, BUDGET),
      peer: `a transport by hand ${formatNanoseconds(byHand - bare)}`,
      result: `${((byHand - bare) / (ours - bare)).toFixed(2)}x its rate`,
    });
  }
  return rows;
}
