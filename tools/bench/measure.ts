import { execFileSync } from "node:child_process";

/** Runs one round and gives its nanoseconds per operation. */
export type Round = () => number | Promise<number>;

/** One line of the report. Each module in `suites/` default-exports an async function that gives a list of them. */
export interface Row {
  name: string;
  ours: string;
  peer?: string;
  result?: string;
  target?: string;
  met?: boolean;
}

export function formatNanoseconds(time: number): string {
  const [scale, unit] = time < 1e3 ? [1, "ns"] : time < 1e6 ? [1e3, "µs"] : time < 1e9 ? [1e6, "ms"] : [1e9, "s"];
  return `${Number((time / scale).toPrecision(3))} ${unit}`;
}

/** A round in this process: `work` performs `operations` operations. */
export function timed(operations: number, work: () => unknown): Round {
  return async () => {
    const start = performance.now();
    await work();
    return ((performance.now() - start) * 1e6) / operations;
  };
}

/** A round in another process, which times itself and prints its nanoseconds per operation. */
export function external(program: string, args: string[]): Round {
  return () => {
    const output = execFileSync(program, args, { encoding: "utf8" });
    if (!(Number(output) > 0)) throw new Error(`${program} printed no time: ${output}`);
    return Number(output);
  };
}

/** Single rounds swing twofold on a shared machine, so contenders take turns and each keeps its best. */
export async function bestOfAlternating<T extends Round[]>(
  contenders: [...T],
  rounds = 9,
): Promise<{ [K in keyof T]: number }> {
  const best = contenders.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of contenders.entries()) best[index] = Math.min(best[index] as number, await run());
  }
  return best as { [K in keyof T]: number };
}

export interface Race {
  name: string;
  ours: Round;
  peerName: string;
  peer: Round;
  /** The least acceptable ratio of our rate to the peer's. "At most twice its time" is 0.5. */
  minimumSpeedup?: number;
  rounds?: number;
}

export async function race({ name, ours, peerName, peer, minimumSpeedup, rounds }: Race): Promise<Row> {
  const [ourTime, peerTime] = await bestOfAlternating([ours, peer], rounds);
  const speedup = peerTime / ourTime;
  return {
    name,
    ours: formatNanoseconds(ourTime),
    peer: `${peerName} ${formatNanoseconds(peerTime)}`,
    result: `${speedup.toFixed(2)}x its rate`,
    ...(minimumSpeedup !== undefined && { target: `${minimumSpeedup.toFixed(2)}x`, met: speedup >= minimumSpeedup }),
  };
}

/** A cost that has a budget and no peer. */
export function withinBudget(name: string, nanoseconds: number, budget: number): Row {
  return {
    name,
    ours: formatNanoseconds(nanoseconds),
    target: `under ${formatNanoseconds(budget)}`,
    met: nanoseconds < budget,
  };
}
