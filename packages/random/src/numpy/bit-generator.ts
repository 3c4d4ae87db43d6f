/** All that a sampler may know of the stream that it draws from. */
export interface BitGenerator {
  /** A float from 0 to below 1. */
  random(): number;
  nextUint32(): number;
  nextUint64(): bigint;
  /** Draws as `nextUint64` does, without the cost of a bigint, and gives the low word, signed. */
  nextLowWord(): number;
  /** The signed high word that goes with the low word just drawn. Read it before any stream draws again. */
  highWord(): number;
}
