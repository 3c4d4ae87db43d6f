import { isDeepStrictEqual } from "node:util";
import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import { type Case, loadCases } from "@seedpath/spec";
import { UNREPRESENTABLE_IN_JAVASCRIPT } from "@seedpath/spec/answer";
import { type ApplyInput, decodeSeed } from "./case-inputs.js";
import { findProvider, type ProviderId } from "./providers.js";

/** Gives the body that is sent, or throws to refuse. */
export type ProviderAdapter = (body: Record<string, unknown>, seed: number | undefined) => object | Promise<object>;

/** What `checkProviderAdapter` found. */
export interface AdapterCheck {
  ok: boolean;
  /** How many cases were run. */
  cases: number;
  /** Each with the case's id, the rule that it pins and the mistake that it hunts. */
  failures: { id: string; rule: string; hunts: string; message: string }[];
}

async function findFault(adapter: ProviderAdapter, { input, expected }: Case): Promise<string | undefined> {
  const { body, seed } = input as unknown as ApplyInput;
  const given = structuredClone(body);
  const call = `For the seed ${describe(decodeSeed(seed))} and the body ${JSON.stringify(body)}`;
  const wanted = "value" in expected ? (expected.value as { body: unknown }).body : undefined;
  let sent: string;
  try {
    sent = JSON.stringify(await adapter(given, decodeSeed(seed))) ?? "null";
  } catch (error) {
    return wanted === undefined ? undefined : `${call} it threw ${error}, and should send ${JSON.stringify(wanted)}.`;
  }
  if (wanted === undefined) return `${call} it sent ${sent}, and should refuse.`;
  if (!isDeepStrictEqual(given, structuredClone(body))) return `${call} it changed the caller's object.`;
  const right = isDeepStrictEqual(JSON.parse(sent), wanted);
  return right ? undefined : `${call} it sent ${sent}, and should send ${JSON.stringify(wanted)}.`;
}

/** Judges your own adapter for an endpoint of the table by the vectors that pin ours. Any throw counts as a refusal. */
export async function checkProviderAdapter(id: ProviderId, adapter: ProviderAdapter): Promise<AdapterCheck> {
  if (typeof id !== "string" || typeof adapter !== "function") {
    const expected = "an id from the provider table and a function (body, seed) => body";
    throw new SeedingError("invalid-options", `checkProviderAdapter takes ${expected}.`);
  }
  findProvider(id);
  const cases = loadCases("providers").filter(
    ({ op, input, needs = "" }) =>
      op === "apply_seed" &&
      input.provider === id &&
      input.on_unsupported === "error" &&
      !UNREPRESENTABLE_IN_JAVASCRIPT.includes(needs),
  );
  const failures: AdapterCheck["failures"] = [];
  for (const vector of cases) {
    const message = await findFault(adapter, vector);
    if (message) failures.push({ id: vector.id, rule: vector.rule, hunts: vector.hunts, message });
  }
  return { ok: failures.length === 0, cases: cases.length, failures };
}
