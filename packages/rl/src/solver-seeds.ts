import { SeedingError } from "@seedpath/core";
import { describe } from "@seedpath/core/internal";
import type { Mt19937 } from "@seedpath/random";

/** The seeds that Ecole gives SCIP for one episode, under the names of SCIP's `randomization/` parameters. */
export interface SolverSeeds {
  permutationseed: number;
  randomseedshift: number;
  lpseed: number;
}

/** Draws three seeds from 1 to 2^31 - 1, as Ecole does when it is built with libstdc++ 11 or later. */
export function drawSolverSeeds(rng: Mt19937): SolverSeeds {
  if (typeof rng?.uniformInt !== "function") {
    throw new SeedingError("invalid-options", `drawSolverSeeds takes an Mt19937, not ${describe(rng)}.`);
  }
  const draw = (): number => rng.uniformInt(1, 2147483647);
  return { permutationseed: draw(), randomseedshift: draw(), lpseed: draw() };
}
