import { type Answer, answer, type Operations } from "@seedpath/spec/answer";
import { meets } from "@seedpath/spec/compare";
import type { Failure, ProfileResult } from "@seedpath/spec/types/conformance-report";
import type { Handshake } from "@seedpath/spec/types/protocol-handshake";
import fc from "fast-check";
import type { Session } from "../session.js";
import { asciiJson, shorten } from "../text.js";
import { FUZZ_INPUTS } from "./inputs.js";
import type { Call } from "./values.js";

export interface FuzzOptions {
  /** For each profile. */
  count: number;
  seed: number;
  /** The implementation whose answers are the expected ones. */
  reference: Record<string, Operations>;
}

/** Shrinking a seed of thousands of digits to the very least could take minutes. */
const MAX_SHRINK_REQUESTS = 5000;

async function expectedAnswer(operations: Operations, { op, input }: Call): Promise<Answer> {
  const json = JSON.stringify(input);
  const expected = await answer(operations, op, JSON.parse(json));
  if ("fault" in expected) throw new Error(`The reference failed on ${op} ${json}: ${expected.fault}`);
  return JSON.parse(JSON.stringify(expected));
}

/** Counts agreements in `result`, and gives the smallest disagreement that it can find. */
export async function fuzzProfile(
  session: Session,
  { cannot_represent = [] }: Handshake,
  result: ProfileResult,
  { count, seed, reference }: FuzzOptions,
  onProgress: (profile: string) => void,
): Promise<Failure | undefined> {
  const { profile } = result;
  const inputs = FUZZ_INPUTS[profile];
  const operations = reference[profile];
  if (!inputs || !operations) throw new Error(`The profile ${profile} cannot be fuzzed`);
  let smallest: Failure | undefined;
  let shrinkRequests = 0;
  let abort: unknown;

  async function agrees(call: Call): Promise<boolean> {
    onProgress(profile);
    session.stage = `the generated input ${profile} ${call.op} ${shorten(asciiJson(call.input), 1000)}`;
    const [actual, expected] = await Promise.all([
      session.ask({ profile, op: call.op, input: call.input }),
      expectedAnswer(operations as Operations, call),
    ]);
    if (meets({ ...call, expected }, actual)) {
      if (!smallest) result.fuzzed++;
      return true;
    }
    smallest = { id: `${profile}/fuzz`, ...call, expected, actual };
    return false;
  }

  const property = fc.asyncProperty(
    inputs((kind) => !cannot_represent.includes(kind)),
    async (call) => {
      if (abort || (smallest && ++shrinkRequests > MAX_SHRINK_REQUESTS)) return true;
      return agrees(call).catch((error: unknown) => {
        abort = error;
        return false;
      });
    },
  );
  await fc.check(property, { numRuns: count, seed });
  if (abort) throw abort;
  return smallest;
}
