import { profiles as core } from "@seedpath/core/operations";
import { profiles as llm } from "@seedpath/llm/operations";
import { profiles as random } from "@seedpath/random/operations";
import { profiles as rl } from "@seedpath/rl/operations";
import { profiles as select } from "@seedpath/select/operations";
import type { Operations } from "@seedpath/spec/answer";
import { profiles as testing } from "@seedpath/testing/operations";

/** Our own implementation of every profile. */
export const ourProfiles: Record<string, Operations> = { ...core, ...random, ...select, ...llm, ...testing, ...rl };
