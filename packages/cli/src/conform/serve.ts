// The process that `seedpath conform` judges when it is given no other: our packages behind the protocol.
import { createInterface } from "node:readline";
import { answer } from "@seedpath/spec/answer";
import { parseExact, stringifyExact } from "@seedpath/spec/exact-json";
import type { ProtocolRequest } from "@seedpath/spec/types/protocol-request";
import { operationsOf } from "./our-profiles.js";

for await (const line of createInterface({ input: process.stdin })) {
  const { id, profile, op, input } = parseExact(line) as ProtocolRequest;
  process.stdout.write(`${stringifyExact({ id, ...(await answer(operationsOf(profile), op, input)) })}\n`);
}
