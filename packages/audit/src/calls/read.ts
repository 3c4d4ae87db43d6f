import { checkFormat, isRecord } from "@seedpath/core/internal";
import { CUT_OFF_MARK, requestPath } from "@seedpath/llm/internal";
import schema from "@seedpath/spec/schemas/call-log.schema.json" with { type: "json" };
import type { LoggedCall } from "@seedpath/spec/types/call-log";
import type { ValidateFunction } from "ajv";
import { blameLine, InputError } from "../input/errors.js";
import { checkNameLength, MAX_CALLS } from "../input/limits.js";
import { openRunFile, type RunFile } from "../input/run-file.js";
import { ajv, check } from "../input/schema.js";
import { type Line, nameOf, type Source } from "../input/text.js";
import { checkName } from "../rows.js";

/** A line of a call log, with its number from 1. */
export interface CallAtLine extends LoggedCall {
  line: number;
}

let isCall: ValidateFunction<LoggedCall> | undefined;

/** What the turn and the sample add to a call's name. */
export const stepsOf = ({ turn, sample }: LoggedCall): string => requestPath("", { turn, sample });

function checkAgreesWithItself(call: LoggedCall): void {
  if (!call.path.endsWith(stepsOf(call)))
    throw new InputError("the call's path does not end in its turn and its sample.");
  // A custom generator does not have to report its repetition.
  if (call.seed !== null && call.scheme !== "custom" && !call.constant && call.rep_index === null) {
    throw new InputError("the call's seed is not constant, but it has no repetition.");
  }
}

/** It gives `undefined` for a line that its writer did not finish. */
function parseCall({ line, text, isUnfinished }: Line): CallAtLine | undefined {
  if (text.trimEnd().endsWith(CUT_OFF_MARK)) return undefined;
  try {
    const value: unknown = JSON.parse(text);
    if (!isRecord(value) || value.kind !== "call") throw new InputError("this is not a line of a call log.");
    checkFormat(value.format, "call log");
    // Users may add fields of their own to a call log. Those do no harm, so they are allowed.
    isCall ??= ajv.compile<LoggedCall>({ ...schema, additionalProperties: true });
    const call = check(isCall, value, "call");
    checkAgreesWithItself(call);
    checkNameLength(String(call.global_seed), "global seed");
    for (const name of [call.task_id ?? "", call.path]) checkName(name);
    return Object.assign(call, { line });
  } catch (error) {
    if (isUnfinished && error instanceof SyntaxError) return undefined;
    throw blameLine(line, error);
  }
}

/** Reads the calls in batches. After the whole file has been read, `warn` is called if any lines were cut off. */
export async function* callsOf(file: RunFile, warn: (warning: string) => void): AsyncIterable<CallAtLine[]> {
  const cutOff: number[] = [];
  let count = 0;
  function read(line: Line): CallAtLine | undefined {
    if (++count > MAX_CALLS) throw new InputError(`it has more calls than the limit of ${MAX_CALLS}.`);
    const call = parseCall(line);
    if (!call && line.text.trim() !== CUT_OFF_MARK) cutOff.push(line.line);
    return call;
  }
  for await (const calls of file.read(read)) yield calls.filter((call) => call !== undefined);
  if (cutOff.length === 0) return;
  const lines = cutOff.length === 1 ? `line ${cutOff[0]} was` : `${cutOff.length} lines, first line ${cutOff[0]}, were`;
  warn(`${nameOf(file.source)}: ${lines} cut off while being written, and so skipped. Was the run killed?`);
}

/**
 * Reads the lines of a call log one at a time, without verifying them. A line that is incomplete because its writer was
 * killed is skipped and reported to `onWarning`.
 *
 * @example
 * ```ts
 * for await (const { task_id, path, status } of readCalls("calls.jsonl")) console.log(task_id, path, status);
 * ```
 * @throws A `SeedingError` that names the file and the line, when the file cannot be read.
 */
export async function* readCalls(
  source: Source,
  { onWarning = console.warn }: { onWarning?: (warning: string) => void } = {},
): AsyncIterable<CallAtLine> {
  for await (const calls of callsOf(await openRunFile(source), onWarning)) yield* calls;
}
