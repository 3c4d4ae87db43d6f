import { fail } from "node:assert";
import { isRecord } from "@seedpath/core/internal";
import { misuse, show, showList, textsOf } from "./show.js";

interface Call {
  name: string;
  given: unknown;
}

/** A request's definition of a tool has a name too. It has a schema where a call has arguments. */
const SCHEMA_FIELDS = ["parameters", "parametersJsonSchema", "input_schema", "inputSchema"];

/** SDKs differ only in how they spell these two fields, and in whether they wrap them. */
function readCall(item: unknown): Call[] {
  if (!isRecord(item)) return [];
  const call = [item.function, item.functionCall].find(isRecord) ?? item;
  const name = call.toolName ?? call.name;
  const given = call.arguments ?? call.input ?? call.args;
  const isDefinition = given === undefined && SCHEMA_FIELDS.some((field) => field in call);
  return typeof name === "string" && !isDefinition ? [{ name, given: given ?? {} }] : [];
}

/** The arguments as an object, or else what is wrong with them. */
function checkArguments(given: unknown, required: string[]): Record<string, unknown> | string {
  let parsed: unknown;
  try {
    parsed = typeof given === "string" ? JSON.parse(given) : given;
  } catch {
    return `${show(given)} is not JSON`;
  }
  if (!isRecord(parsed)) return `${show(given)} is not an object`;
  const missing = required.filter((name) => !Object.hasOwn(parsed, name) || parsed[name] === undefined);
  return missing.length > 0 ? `${show(parsed)} lacks ${missing.map(show).join(", ")}` : parsed;
}

/**
 * Asserts that the tool `name` was called with all the `required` arguments, and gives that call's arguments.
 * `calls` is a response's list of tool calls or content blocks, as OpenAI, Anthropic, Gemini, Mistral, Ollama or the
 * AI SDK give it.
 */
export function assertToolCall(
  calls: readonly unknown[] | null | undefined,
  name: string,
  required: readonly string[] = [],
): Record<string, unknown> {
  if (!Array.isArray(calls ?? [])) throw misuse("assertToolCall", "a response's list of tool calls", calls);
  const names = textsOf(required, "assertToolCall", "argument names");
  const made = (calls ?? []).flatMap(readCall);
  const checked = made.filter((call) => call.name === name).map(({ given }) => checkArguments(given, names));
  const match = checked.find((outcome) => typeof outcome !== "string");
  if (match) return match;
  if (checked.length > 0) fail(showList(`The tool ${show(name)} got the wrong arguments:`, checked as string[]));
  if (made.length === 0) fail(`The tool ${show(name)} was not called, nor was any other, in ${show(calls)}`);
  const others = made.map((call) => `${show(call.name)} with ${show(call.given)}`);
  fail(showList(`The tool ${show(name)} was not called. These were:`, others));
}
