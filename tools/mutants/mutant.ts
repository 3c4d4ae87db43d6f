/** One mistake, as a patch of our real source. `tables/<package>.ts` lists those of `packages/<package>`. */
export interface Mutant {
  /** The mistake, such as `little-endian`. */
  name: string;
  /** The profile whose vectors must catch it. */
  profile: string;
  /** From the repository's root. */
  file: string;
  /** Text that occurs exactly once in the file. */
  find: string;
  replace: string;
}
