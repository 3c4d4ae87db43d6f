export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;

/** Bad usage or input. It is shown as its message alone, and the command exits with 2. */
export class InputError extends Error {}

export function errorAtLine(line: number, problem: string): InputError {
  return new InputError(`line ${line}: ${problem}`);
}
