/**
 * The error that seedpath throws for anything that it refuses. `code` is stable and listed in the spec. The message is
 * meant for people, and may change.
 *
 * @example
 * ```ts
 * try {
 *   parseSeed("forty-two");
 * } catch (error) {
 *   error instanceof SeedingError && error.code; // => "invalid-global-seed"
 * }
 * ```
 */
export class SeedingError extends Error {
  override readonly name = "SeedingError";
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }

  /** `instanceof` checks the error's name, because Jest loads its own copy of this class for each test file. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass must keep the ordinary check
    if (this !== SeedingError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return (
      typeof value === "object" && value !== null && "code" in value && "name" in value && value.name === "SeedingError"
    );
  }
}

/** A short, printable form of any value, for error messages. */
export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}...` : value);
  if (typeof value === "function") return "a function";
  if (value instanceof Promise) return "a promise";
  if (typeof value === "bigint") return `the bigint ${value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  const className: unknown = value.constructor?.name;
  return className && className !== "Object" ? `an object of class ${className}` : "an object";
}
