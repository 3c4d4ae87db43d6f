import { fail } from "node:assert";
import { misuse, show, showList, showPath } from "./show.js";

/** One fault that a Standard Schema found. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

/** What a Standard Schema's `validate` gives. */
export type SchemaResult<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** The part of Standard Schema (https://standardschema.dev) that validating needs. */
export interface StandardSchema<Output> {
  readonly "~standard": { readonly validate: (value: unknown) => SchemaResult<Output> | Promise<SchemaResult<Output>> };
}

function showIssue(value: unknown, { message, path = [] }: SchemaIssue): string {
  const keys = path.map((step) => (typeof step === "object" && step !== null ? step.key : step));
  const found = keys.reduce((part, key) => Object(part)[key], value);
  return `${showPath(keys)} is ${show(found)}: ${show(message)}`;
}

/** Asserts that a value satisfies a Standard Schema, such as one of zod or valibot, and gives the schema's output. */
export function assertSchema<Output>(value: unknown, schema: StandardSchema<Output>): Output {
  if (typeof schema?.["~standard"]?.validate !== "function") {
    throw misuse("assertSchema", "a Standard Schema, such as one of zod or valibot, as its second argument", schema);
  }
  const result = schema["~standard"].validate(value);
  // An assertion that had to be awaited would pass whenever the await was forgotten.
  if ("then" in result) throw misuse("assertSchema", "a synchronous schema", result);
  if (!result.issues) return result.value;
  const issues = result.issues.map((issue) => showIssue(value, issue));
  fail(showList("The output does not satisfy the schema:", issues));
}
