// Browsers and edge runtimes get this in place of `disk-node.ts`, so that the rest of the package bundles for them.
import { SeedingError } from "@seedpath/core";
import type { Disk } from "./disk.js";

export function openDisk(): Disk {
  throw new SeedingError(
    "recording-failed",
    "Recordings and call logs need Node's file system, and this program was built without it.",
  );
}
