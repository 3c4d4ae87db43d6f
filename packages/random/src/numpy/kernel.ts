/** Positions in `Kernel.registers`. The state and the increment take four words each, least significant first. */
export const STATE = 0;
export const INCREMENT = 4;
export const HIGH_OUTPUT = 8;
/** Only a bulk loop that stops early writes this one. */
export const LOW_OUTPUT = 9;
export const REGISTER_COUNT = 10;

/** Loops that write many values to `chunk` in one call. */
export interface BulkLoops {
  readonly chunk: Float64Array;
  /** Fills the chunk as `random` would. */
  fractions(): void;
  /** Fills the chunk's bytes with raw outputs, each least significant byte first. */
  outputs(): void;
  /**
   * Writes standard normals plus `addend` from the given byte on, and returns the byte at which it stopped. It stops
   * early at an output that a table alone does not decide, and leaves that output in the registers.
   */
  normals(firstByte: number, addend: number): number;
  /** As `normals`, for exponential values of scale 1. */
  exponentials(firstByte: number): number;
}

/** PCG64's inner loops. One kernel serves every generator, which loads its state into the registers to use it. */
export interface Kernel {
  readonly registers: Int32Array;
  /** Steps once. Returns the output's low word, signed, and leaves its high word at `HIGH_OUTPUT`. */
  next(): number;
  /** Steps once. Returns the output's top 53 bits as a fraction. */
  random(): number;
  /** Absent where it would be no faster than single draws. */
  readonly bulk?: BulkLoops;
}
