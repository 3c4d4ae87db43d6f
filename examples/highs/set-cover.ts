import type { Mt19937 } from "seedpath/random";

/** Choose the cheapest sets that cover every element. `coveredBy[e]` lists the sets that hold element e. */
export interface SetCover {
  costs: number[];
  coveredBy: number[][];
}

const SETS = 20;
const ELEMENTS = 30;
const SETS_PER_ELEMENT = 3;

/** Costs are close together, so that presolve cannot settle the problem and the solver's seed matters. */
export function drawSetCover(rng: Mt19937): SetCover {
  const costs = Array.from({ length: SETS }, () => rng.uniformInt(8, 12));
  const coveredBy = Array.from({ length: ELEMENTS }, () => {
    const sets = new Set<number>();
    while (sets.size < SETS_PER_ELEMENT) sets.add(rng.uniformInt(0, SETS - 1));
    return [...sets];
  });
  return { costs, coveredBy };
}

/** The problem in the CPLEX LP format. */
export function toLp({ costs, coveredBy }: SetCover): string {
  return [
    "Minimize",
    ` cost: ${costs.map((cost, set) => `${cost} x${set}`).join(" + ")}`,
    "Subject To",
    ...coveredBy.map((sets, element) => ` e${element}: ${sets.map((set) => `x${set}`).join(" + ")} >= 1`),
    "Binary",
    ...costs.map((_, set) => ` x${set}`),
    "End",
  ].join("\n");
}
