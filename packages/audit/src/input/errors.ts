import { SeedingError } from "@seedpath/core";

/** A file or an argument that cannot be used. The command shows the message alone, and exits with 2. */
export class InputError extends SeedingError {
  constructor(message: string) {
    super("invalid-input", message);
  }
}

export function errorAtLine(line: number, problem: string): InputError {
  return new InputError(`line ${line}: ${problem}`);
}

/** Returns an error with the same code, whose message starts with the name of the file or line. */
export function within(place: string, error: SeedingError): SeedingError {
  return new SeedingError(error.code, `${place}: ${error.message}`);
}

/** Puts the line's number on what went wrong while it was parsed. Other errors stay as they are. */
export function blameLine(line: number, error: unknown): unknown {
  if (error instanceof SyntaxError) return errorAtLine(line, `this is not one whole JSON object (${error.message}).`);
  return error instanceof SeedingError ? within(`line ${line}`, error) : error;
}
