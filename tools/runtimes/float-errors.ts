// Measures how far each runtime's floats are from NumPy's, for the table in docs/streams.md.
// Usage: npx tsx tools/runtimes/float-errors.ts [DRAWS]
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { repositoryRoot, toolchain } from "../toolchains.js";
import { runtimes } from "./runtimes.js";

type Results = [values: string[] | string[][], closingDraw: string];

interface Recorded {
  name: string;
  profile: string;
  input: unknown;
  value: Results;
}

const float = (bits: string): number => Buffer.from(bits, "hex").readDoubleBE();

function describe([expected, expectedEnd]: Results, [actual, actualEnd]: Results): string {
  if (expectedEnd !== actualEnd) return "the stream diverged";
  const [wanted, given] = [expected.flat(), actual.flat()];
  let [differing, relative, absolute] = [0, 0, 0];
  for (const [index, bits] of wanted.entries()) {
    if (bits === given[index]) continue;
    const error = Math.abs(float(given[index] as string) - float(bits));
    differing++;
    absolute = Math.max(absolute, error);
    // Smaller floats have too few digits for a relative error to mean much.
    if (Math.abs(float(bits)) > 1e-300) relative = Math.max(relative, error / Math.abs(float(bits)));
  }
  if (differing === 0) return "exact";
  const share = Number(((100 * differing) / wanted.length).toPrecision(2));
  return `${share}% differ; relative ${relative.toExponential(1)}, absolute ${absolute.toExponential(1)}`;
}

const script = join(repositoryRoot, "tools/vectors/long_float_runs.py");
const lines = execFileSync(toolchain("python"), [script, process.argv[2] ?? "200000"], { maxBuffer: 2 ** 29 });
const runs: Recorded[] = JSON.parse(lines.toString());
const requests = JSON.stringify(runs.map(({ name, profile, input }) => ({ id: name, profile, op: "run", input })));

for (const [runtime, run] of Object.entries(runtimes)) {
  const { answers } = JSON.parse(await run(requests, true));
  console.log(runtime);
  for (const { name, value } of runs) console.log(`  ${name}: ${describe(value, answers[name].value)}`);
}
