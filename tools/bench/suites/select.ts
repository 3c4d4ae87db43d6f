import { join } from "node:path";
import { DefaultSeedGenerator } from "@seedpath/core";
import { assign, order } from "@seedpath/select";
import { repositoryRoot, toolchain } from "../../toolchains.js";
import { external, type Round, type Row, race, timed } from "../measure.js";

const port = join(repositoryRoot, "packages/ports/python");
const keys = Array.from({ length: 1_000_000 }, (_, index) => `row-${index}`);
const someKeys = keys.slice(0, 100_000);

const inPython = (contender: "seedpath" | "by-hand"): Round =>
  external("env", [`PYTHONPATH=${port}/src`, toolchain("python"), join(port, "bench_select.py"), contender]);

export default async function select(): Promise<Row[]> {
  const byHand = { peerName: "Python's `sorted` by SHA-256", peer: inPython("by-hand"), rounds: 3 };
  const run = new DefaultSeedGenerator({ globalSeed: 42, taskId: "t", repIndex: 0, scheme: "wide", record: false });
  return [
    await race({
      name: "`order`, 1 million keys",
      ours: timed(1, () => order(keys, { seed: 42, name: "subset" })),
      ...byHand,
      minimumSpeedup: 1,
    }),
    await race({ name: "Python `order`, 1 million keys", ours: inPython("seedpath"), ...byHand, minimumSpeedup: 0.5 }),
    await race({
      name: "`assign`, two groups",
      ours: timed(someKeys.length, () => {
        for (const key of someKeys) assign(key, { train: 8, test: 2 }, { seed: 42, name: "split" });
      }),
      peerName: "one `wide` derivation, not logged",
      peer: timed(someKeys.length, () => {
        for (const key of someKeys) run.deriveSeed(key);
      }),
      minimumSpeedup: 0.25,
    }),
  ];
}
