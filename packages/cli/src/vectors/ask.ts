import { InputError, peek, quoted, readText } from "@seedpath/audit/internal";
import { asciiJson } from "@seedpath/conformance/internal";
import { isRecord } from "@seedpath/core/internal";
import { listProfiles, loadCases } from "@seedpath/spec";
import { answer } from "@seedpath/spec/answer";
import { parseExact } from "@seedpath/spec/exact-json";
import type { ProtocolRequest } from "@seedpath/spec/types/protocol-request";
import { operationsOf } from "../conform/our-profiles.js";
import { EXIT_BAD_INPUT } from "../exit.js";
import { print, printError, printWarning } from "../terminal.js";
import { doubtsAbout, unrepresentableIn } from "./input-checks.js";

const MAX_REQUEST_LENGTH = 2 ** 20;

const notARequest = (cause: string): InputError => new InputError(`That is not a request: ${cause}.`);

function parseJson(text: string): unknown {
  if (text.length > MAX_REQUEST_LENGTH) throw notARequest("it is longer than 1 MiB");
  try {
    return parseExact(text);
  } catch (error) {
    throw notARequest(`it is not one JSON value (${(error as Error).message})`);
  }
}

function parseRequest(text: string): ProtocolRequest {
  const request = parseJson(text);
  if (!isRecord(request)) throw notARequest("it is not a JSON object");
  const { id = 1, profile, op, input } = request;
  if (typeof id !== "number" || !Number.isSafeInteger(id)) throw notARequest('its "id" is not an integer');
  if (typeof op !== "string" || !isRecord(input)) throw notARequest('it needs a text as "op" and an object as "input"');
  if (profile === undefined && op === "handshake") return { id, op, input };
  const known = listProfiles().find((name) => name === profile);
  if (known === undefined) throw notARequest(`its "profile" must be one of ${listProfiles().join(", ")}`);
  const operations = Object.keys(operationsOf(known));
  if (!operations.includes(op))
    throw notARequest(`${known} has no operation ${quoted(op)}, only ${operations.join(", ")}`);
  return { id, profile: known, op, input };
}

/** Prints the reply in the protocol's form. An error code is a valid answer, so only a fault makes the command fail. */
export async function ask(argument: string): Promise<void> {
  const text =
    argument === "-"
      ? await readText(process.stdin, async (chunks) => (await peek(chunks, MAX_REQUEST_LENGTH + 1))[0])
      : argument;
  const { id, profile, op, input } = parseRequest(text);
  const cases = profile === undefined ? [] : loadCases(profile).filter((vector) => vector.op === op);
  for (const doubt of doubtsAbout(input, cases)) printWarning(doubt);
  const kind = unrepresentableIn(input, cases);
  const reply = kind
    ? { fault: `JavaScript cannot represent ${kind}` }
    : await answer(operationsOf(profile), op, input);
  print(asciiJson({ id, ...reply }));
  if (!("fault" in reply)) return;
  const example = cases[0] ? ` The case ${cases[0].id} shows an input of ${op}.` : "";
  printError(`There is no answer to this input.${example}`);
  process.exitCode = EXIT_BAD_INPUT;
}
