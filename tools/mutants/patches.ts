import type { Mutant } from "./mutant.js";

export type Patch = [name: string, find: string, replace: string];

/** The mutants of one profile. Each key is a source file under `packages/`, without its extension. */
export function mutantsOf(profile: string, patchesByFile: Record<string, Patch[]>): Mutant[] {
  return Object.entries(patchesByFile).flatMap(([file, patches]) =>
    patches.map(([name, find, replace]) => ({ name, profile, file: `packages/${file}.ts`, find, replace })),
  );
}
