import { SeedingError } from "../src/index.js";

/** The code of the SeedingError that `call` throws. */
export function refusalCode(call: () => unknown) {
  try {
    call();
  } catch (error) {
    if (error instanceof SeedingError) return error.code;
    throw error;
  }
  return "nothing was refused";
}
