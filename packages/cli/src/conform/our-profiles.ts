import { profiles as audit } from "@seedpath/audit/operations";
import { profiles as core } from "@seedpath/core/operations";
import { profiles as llm } from "@seedpath/llm/operations";
import { profiles as random } from "@seedpath/random/operations";
import { profiles as rl } from "@seedpath/rl/operations";
import { profiles as select } from "@seedpath/select/operations";
import { type Operations, UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { profiles as testing } from "@seedpath/testing/operations";

/** Our own implementation of every profile. */
export const ourProfiles: Record<string, Operations> = {
  ...core,
  ...audit,
  ...random,
  ...select,
  ...llm,
  ...testing,
  ...rl,
};

const handshake = (): object => ({
  protocol: 1,
  name: "seedpath",
  profiles: Object.keys(ourProfiles),
  cannot_represent: UNREPRESENTABLE_IN_JAVASCRIPT,
});

/** The operations that a request may name. Only the handshake has no profile. */
export const operationsOf = (profile: string | undefined): Operations =>
  profile === undefined ? { handshake } : (ourProfiles[profile] ?? {});
