// Under `seedpath run --replace-seeds`, only the proxy knows which seed the server got, so only it may store one.
import { SeedingError } from "@seedpath/core";
import type { Disk } from "./disk.js";

/** `seedpath run --replace-seeds` sets this for its command. */
export const REPLACES_SEEDS_VARIABLE = "SEEDPATH_PROXY_REPLACES_SEEDS";

/** `flag` is the one with which `run` keeps such a store itself. */
export function checkSeedsAreKept(disk: Disk, path: string, flag: string, code: string): void {
  if (!disk.variable(REPLACES_SEEDS_VARIABLE)) return;
  const cause = `Under \`seedpath run --replace-seeds\`, ${path} would show seeds that the server never got.`;
  const bypass = `If these calls bypass the proxy, unset ${REPLACES_SEEDS_VARIABLE}.`;
  throw new SeedingError(code, `${cause} Drop that flag, or use run's ${flag} instead. ${bypass}`);
}
