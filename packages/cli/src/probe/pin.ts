import { InputError, peek, readText } from "@seedpath/audit/internal";
import { checkFormat, isRecord } from "@seedpath/core/internal";
import type { ProbeReport } from "@seedpath/llm";
import schema from "@seedpath/spec/schemas/probe-report.schema.json" with { type: "json" };
import { Ajv } from "ajv";
import { sourceOf } from "../files/source.js";

const MAX_PIN_LENGTH = 2 ** 20;

const notAPin = (cause: string): InputError =>
  new InputError(`it is not a saved probe result: ${cause}. Save one with --pin.`);

function parsePin(text: string): ProbeReport {
  if (text.length >= MAX_PIN_LENGTH) throw notAPin("it is larger than 1 MiB");
  let pin: unknown;
  try {
    pin = JSON.parse(text);
  } catch (error) {
    throw notAPin((error as Error).message);
  }
  if (isRecord(pin) && "format" in pin) checkFormat(pin.format, "pin");
  const ajv = new Ajv({ allowUnionTypes: true });
  if (ajv.validate<ProbeReport>(schema, pin)) return pin;
  throw notAPin(ajv.errorsText(ajv.errors, { dataVar: "the report" }));
}

export function readPin(path: string): Promise<ProbeReport> {
  return readText(sourceOf(path), async (text) => parsePin((await peek(text, MAX_PIN_LENGTH))[0]));
}

/**
 * Lists what differs from the pinned result. A pin may have `[key]` where a dummy API key was part of a name, as in
 * `fp_[key]` for `fp_ollama`.
 */
export function findMoves(pinned: ProbeReport, now: ProbeReport, apiKey: string | undefined): string[] {
  return (["provider", "model", "verdict", "served_models", "fingerprints"] as const).flatMap((key) => {
    const before = JSON.stringify(pinned[key]);
    const after = JSON.stringify(now[key]);
    const masked = apiKey ? after.replaceAll(apiKey, "[key]") : after;
    return before === after || before === masked ? [] : [`${key} changed from ${before} to ${after}.`];
  });
}
