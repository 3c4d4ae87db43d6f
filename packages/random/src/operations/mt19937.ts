import { Mt19937 } from "../index.js";
import {
  type Call,
  type Handlers,
  integer,
  play,
  readPosition,
  sharedCalls,
  type TwisterPosition,
  writePosition,
} from "./calls.js";

type Start = { seed: string } | { seed_seq: string[] } | { state: TwisterPosition };

type Fields = Record<"min" | "max", string>;

const handlers: Handlers<Mt19937, Fields> = {
  ...sharedCalls((stream: Mt19937) => stream.nextUint32(), Mt19937.fromJSON),
  state: writePosition,
  uniform_int: (stream, { min, max, big }) => String(stream.uniformInt(integer(min, big), integer(max, big))),
};

function streamFrom(start: Start): Mt19937 {
  if ("seed" in start) return new Mt19937(integer(start.seed));
  if ("seed_seq" in start) return Mt19937.fromSeedSeq(start.seed_seq.map(Number));
  return Mt19937.fromJSON({ format: 1, kind: "mt19937", ...readPosition(start.state) });
}

export function runMt19937(input: Start & { calls: (Call & Fields)[] }): unknown[] {
  return play(streamFrom(input), input.calls, handlers);
}
