import { profiles as core } from "@seedpath/core/operations";
import type { Operations } from "@seedpath/spec/answer";

/** Our own implementation of every profile. */
export const ourProfiles: Record<string, Operations> = { ...core };
