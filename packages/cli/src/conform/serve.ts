// The process that `seedpath conform` judges when it is given no other: our packages behind the protocol.
import { createInterface } from "node:readline";
import { answer, UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import type { ProtocolRequest } from "@seedpath/spec/types/protocol-request";
import { ourProfiles } from "./our-profiles.js";

const handshake = (): object => ({
  protocol: 1,
  name: "seedpath",
  profiles: Object.keys(ourProfiles),
  cannot_represent: UNREPRESENTABLE_IN_JAVASCRIPT,
});

for await (const line of createInterface({ input: process.stdin })) {
  const { id, profile, op, input }: ProtocolRequest = JSON.parse(line);
  const operations = profile === undefined ? { handshake } : (ourProfiles[profile] ?? {});
  process.stdout.write(`${JSON.stringify({ id, ...(await answer(operations, op, input)) })}\n`);
}
