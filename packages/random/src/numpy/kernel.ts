/** Positions in `Kernel.registers`. The state and the increment take four words each, least significant first. */
export const STATE = 0;
export const INCREMENT = 4;
export const HIGH_OUTPUT = 8;
export const REGISTER_COUNT = 9;

/** PCG64's inner loops. One kernel serves every generator, which loads its state into the registers to use it. */
export interface Kernel {
  readonly registers: Int32Array;
  /** Steps once. Returns the output's low word, signed, and leaves its high word at `HIGH_OUTPUT`. */
  next(): number;
  /** Steps once. Returns the output's top 53 bits as a fraction. */
  random(): number;
  fillRandom(target: Float64Array): void;
  fillNormal(target: Float64Array): void;
}
