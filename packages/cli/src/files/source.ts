import { InputError, type Source } from "@seedpath/audit/internal";

/** The file that an argument names, where `-` is standard input. */
export const sourceOf = (path: string): Source => (path === "-" ? process.stdin : path);

export function checkOneStandardInput(paths: (string | undefined)[]): void {
  if (paths.filter((path) => path === "-").length > 1) {
    throw new InputError("Only one of the files can be standard input.");
  }
}
