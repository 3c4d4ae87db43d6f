// Free of Node imports: the vectors are also run in browsers.

/** One profile's operations by name. Each takes a case's `input` and gives its expected `value`, or throws. */
export type Operations = Record<string, (input: never) => unknown>;

/** What an implementation says to one request. A fault never passes. */
export type Answer = { value: unknown } | { error: string } | { fault: string };

/** The kinds of input, named by a case's `needs`, that JavaScript has no way to write. */
export const UNREPRESENTABLE_IN_JAVASCRIPT: readonly string[] = ["invalid-utf8", "whole-float"];

/** Runs one operation and puts its outcome in the protocol's form. */
export async function answer(operations: Operations, op: string, input: unknown): Promise<Answer> {
  const operation = Object.hasOwn(operations, op) ? operations[op] : undefined;
  if (!operation) return { fault: `unknown operation "${op}"` };
  try {
    return { value: await operation(input as never) };
  } catch (error) {
    const refused = error instanceof Error && error.name === "SeedingError" && "code" in error;
    return refused ? { error: String(error.code) } : { fault: String(error) };
  }
}
