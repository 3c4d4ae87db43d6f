import type { SeedRow } from "./rows.js";

/** The scheme and the global seed that a seed was derived with. */
export type Run = Pick<SeedRow, "scheme" | "global_seed">;

export const runKey = ({ scheme, global_seed }: Run): string => `${scheme} ${global_seed ?? "none"}`;

/** Why one component has two seeds. The runs are given by `runKey`, and `constant` is `undefined` when unknown. */
export function causeOfChange(
  before: { run: string; constant: boolean | undefined },
  after: { run: string; constant: boolean | undefined },
): string {
  if (before.run !== after.run) {
    const [oldScheme, oldSeed] = before.run.split(" ");
    const [newScheme, newSeed] = after.run.split(" ");
    const causes = [
      oldSeed !== newSeed && `global seed ${oldSeed} -> ${newSeed}`,
      oldScheme !== newScheme && `scheme ${oldScheme} -> ${newScheme}`,
    ];
    return causes.filter(Boolean).join(" and ");
  }
  if (before.constant === false && after.constant) return "now constant";
  if (before.constant && after.constant === false) return "no longer constant";
  return before.run.startsWith("custom")
    ? "the custom generator gave another seed"
    : "unknown; run seedpath verify on both files";
}
