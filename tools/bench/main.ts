// npm run bench [-- SUITE...]: prints a Markdown table. A missed target is shown, and is not a failure of the run.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import type { Row } from "./measure.js";

const suites = readdirSync(join(import.meta.dirname, "suites")).flatMap((file) => file.match(/.*(?=\.ts$)/) ?? []);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : suites.sort();
const unknown = chosen.find((name) => !suites.includes(name));
if (unknown) throw new Error(`There is no suite "${unknown}". Suites: ${suites.join(", ")}`);

console.log(`Node ${process.versions.node}, ${cpus().length} cores of ${cpus()[0]?.model}\n`);
console.log("| Work | seedpath | Compared with | Result | Target |\n| --- | --- | --- | --- | --- |");
for (const suite of chosen) {
  const rows: Row[] = await (await import(`./suites/${suite}.js`)).default();
  for (const { name, ours, peer = "", result = "", target, met } of rows) {
    console.log(
      `| ${name} | ${ours} | ${peer} | ${result} | ${target ? `${target}: ${met ? "met" : "MISSED"}` : ""} |`,
    );
  }
}
