type Code =
  | "cannot-spawn"
  | "invalid-items"
  | "invalid-options"
  | "invalid-range"
  | "invalid-size"
  | "invalid-stream-seed"
  | "invalid-stream-state"
  | "invalid-text"
  | "invalid-weights"
  | "unsupported-format";

/** This package stands alone. The `SeedingError` of `seedpath` recognises these errors by name under `instanceof`. */
export class StreamError extends Error {
  override readonly name = "SeedingError";

  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

/** A short, printable form of any value, for error messages. */
export function show(value: unknown): string {
  if (Object(value) === value) return `a value of type ${Object.prototype.toString.call(value).slice(8, -1)}`;
  const text = typeof value === "string" ? JSON.stringify(value) : String(value);
  return text.length > 60 ? `${text.slice(0, 60)}...` : text;
}
